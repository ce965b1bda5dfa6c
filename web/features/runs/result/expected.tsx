import type { ReactNode } from "react";
import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import { allowedAnswers } from "../../../../src/core/scoring/expected-answers.ts";
import { Part } from "../../../components/overlays/drawer.tsx";
import { TextBlock } from "../../../components/ui/blocks.tsx";
import { keyed } from "../../../components/ui/keyed.ts";

/** The expected output as scoring read it: one answer, a choice of them, or one for each turn. */
export function ExpectedPart({ result }: { result: ResultDetail }): ReactNode {
  const said = result.transcript?.filter(({ role }) => role === "assistant").map(({ content }) => content);
  const turns = allowedAnswers(result.case, said ?? [result.actual_output ?? ""], result.case.turns?.length);
  if (turns.flat().length === 0) return null;
  return (
    <div className="flex min-w-0 flex-col gap-4">
      {keyed(turns).map(([turn, answers]) => {
        const title = turns.length > 1 ? `Expected in turn ${turn + 1}` : "Expected";
        if (answers.length === 0) return null;
        return (
          <Part key={turn} title={answers.length > 1 ? `${title}: any one of these` : title}>
            {keyed(answers).map(([index, text]) => (
              <TextBlock key={index} label={answers.length > 1 ? `${title}, answer ${index + 1}` : title} text={text} />
            ))}
          </Part>
        );
      })}
    </div>
  );
}
