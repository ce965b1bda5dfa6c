import type { ReactNode } from "react";
import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import type { Run } from "../../../../src/core/contracts/run.ts";
import type { Score } from "../../../../src/core/contracts/score.ts";
import { shownInput } from "../../../../src/core/datasets/shown-input.ts";
import { asText } from "../../../../src/core/json.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { Part } from "../../../components/overlays/drawer.tsx";
import { CaseHistory } from "../../../components/results/case-history.tsx";
import { JudgeCalls } from "../../../components/results/score-card.tsx";
import { Disclosure, Facts, TextBlock } from "../../../components/ui/blocks.tsx";
import { cx } from "../../../components/ui/class-names.ts";
import { Notice } from "../../../components/ui/notice.tsx";
import { formatCost, formatDuration } from "../../../text/numbers.ts";
import { SimulationNotice } from "./conversation.tsx";
import { AnswerPart } from "./evidence.tsx";
import { ExpectedPart } from "./expected.tsx";
import { ReviewableScore } from "./review.tsx";

/** What needs attention comes first. A review does not move its card. */
const ORDER: Score["status"][] = ["failed", "errored", "passed", "skipped"];
const rankOf = (score: Score): number => ORDER.indexOf(score.review?.machine.status ?? score.status);

export function Overview({ run, result }: { run: Run; result: ResultDetail }): ReactNode {
  const { expected_output, actual_output, error, extracted } = result;
  const scores = Object.entries(result.scores).toSorted(([, a], [, b]) => rankOf(a) - rankOf(b));
  return (
    <>
      <Part title={result.case.simulated_user ? "The simulated user's goal" : "Input"}>
        <TextBlock label="Input" text={shownInput(result.case)} />
      </Part>
      <SimulationNotice result={result} />
      {error && (
        <Notice tone="warn" title="The endpoint gave no answer">
          {error.message}
        </Notice>
      )}
      {result.status === "pending" && <Notice>This result is not finished yet.</Notice>}
      <div
        className={cx(
          "grid gap-4 empty:hidden",
          expected_output !== null && actual_output !== null && "@xl:grid-cols-2",
        )}
      >
        <ExpectedPart result={result} />
        <AnswerPart result={result} />
      </div>
      {extracted && (
        <Part title="Final answer, as a judge extracted it">
          <TextBlock label="Final answer" text={extracted.text} />
          <JudgeCalls calls={extracted.judge_calls} />
        </Part>
      )}
      <CaseHistory run={run.id} caseId={result.case_id} />
      <div className="flex flex-col gap-2.5 empty:hidden">
        {scores.map(([id, score]) => (
          <ReviewableScore key={id} run={run} result={result.id} evaluator={id} score={score} />
        ))}
      </div>
      <Particulars result={result} />
    </>
  );
}

function Particulars({ result }: { result: ResultDetail }): ReactNode {
  const { token_usage, system_prompt, first_text_ms, cost_usd, latency_ms } = result;
  const variables = Object.entries(result.case.variables).map(([name, value]): [string, string] => [
    `{{${name}}}`,
    asText(value),
  ]);
  const files = Object.entries(result.case.files ?? {}).map(([name, documents]): [string, string] => [
    `${name} (files)`,
    documents.map((document) => document.name).join(", "),
  ]);
  const custom = Object.entries(result.custom).map(([name, value]): [string, string] => [
    `custom.${name}`,
    asText(value),
  ]);
  return (
    <>
      <Facts
        facts={[
          ["Tags", result.tags.join(", ") || null],
          ["Latency", latency_ms !== null && formatDuration(latency_ms)],
          ["First text", first_text_ms !== null && formatDuration(first_text_ms)],
          ["Model", result.model],
          ["Tokens", token_usage && formatCount(token_usage.total_tokens)],
          ["Cost", cost_usd !== null && formatCost(cost_usd)],
          ...variables,
          ...files,
          ...custom,
        ]}
      />
      {system_prompt && (
        <Disclosure summary="System prompt">
          <TextBlock label="System prompt" text={system_prompt} />
        </Disclosure>
      )}
    </>
  );
}
