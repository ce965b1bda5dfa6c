import type { ReactNode } from "react";
import type { JudgeCall, Score } from "../../../src/core/contracts/score.ts";
import { counted } from "../../../src/core/text.ts";
import { formatCost } from "../../text/numbers.ts";
import { Part } from "../overlays/drawer.tsx";
import { CodeBlock, Disclosure } from "../ui/blocks.tsx";
import { cx } from "../ui/class-names.ts";
import { keyed } from "../ui/keyed.ts";
import { ScoreWorking } from "./score-details.tsx";
import { ScoreChip } from "./status.tsx";

interface ScoreCardProps {
  /** The evaluator's. */
  name: string;
  score: Score;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A score with its reason, its working, and what the judge was asked. */
export function ScoreCard({ name, score, actions, children }: ScoreCardProps): ReactNode {
  return (
    <article aria-label={name} className="flex min-w-0 flex-col gap-2.5 rounded-lg border px-3 pt-2 pb-3">
      <div className="flex min-h-7 items-center gap-2">
        <h3 className="truncate font-medium">{name}</h3>
        <ScoreChip score={score} />
        <div className="-mr-1 ml-auto flex shrink-0 gap-1">{actions}</div>
      </div>
      {score.reason && (
        <p
          className={cx(
            "wrap-anywhere -mt-1.5 whitespace-pre-wrap",
            score.status === "errored" ? "text-warn" : "text-muted",
          )}
        >
          {score.reason}
        </p>
      )}
      <ScoreWorking score={score} />
      <JudgeCalls calls={score.judge_calls ?? []} />
      {children}
    </article>
  );
}

function describe({ model, token_usage, cost_usd, cached, shared_with }: JudgeCall): string {
  const tokens = token_usage && counted(token_usage.total_tokens, "token");
  return [
    model,
    tokens,
    cost_usd && formatCost(cost_usd),
    cached && "from the cache",
    shared_with && `shared with ${shared_with}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function JudgeCalls({ calls }: { calls: JudgeCall[] }): ReactNode {
  if (calls.length === 0) return null;
  return (
    <Disclosure summary="The judge's prompt and reply">
      {keyed(calls).map(([position, call]) => (
        <div key={position} className="flex flex-col gap-3">
          {call.system && (
            <Part title="Instructions">
              <CodeBlock label="Instructions" text={call.system} className="max-h-48" />
            </Part>
          )}
          <Part title="Prompt">
            <CodeBlock label="Prompt" text={call.prompt} className="max-h-48" />
          </Part>
          <Part title={`Reply · ${describe(call)}`}>
            <CodeBlock label="Reply" text={call.reply} className="max-h-48" />
          </Part>
        </div>
      ))}
    </Disclosure>
  );
}
