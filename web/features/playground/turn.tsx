import { Braces, ListPlus, Scale } from "lucide-react";
import type { ReactNode } from "react";
import type { Answer } from "../../../src/core/contracts/answer.ts";
import { counted } from "../../../src/core/text.ts";
import { Reasoning } from "../../components/calls/reasoning.tsx";
import { TextBlock } from "../../components/ui/blocks.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { formatCost, formatDuration } from "../../text/numbers.ts";
import type { Turn } from "./chat.ts";

export type TurnAction = "score" | "keep" | "inspect";

/** A new turn scrolls into view from its question, so that a long answer is read from its start. */
export function showFromTop(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "start" });
}

export function Asked({ text }: { text: string }): ReactNode {
  return (
    <div className="max-w-[85%] self-end">
      <TextBlock label="Message" text={text} className="border-transparent bg-accent-soft" />
    </div>
  );
}

function factsOf({
  latency_ms,
  model,
  token_usage,
  cost_usd,
  retrieval_context,
  tool_calls,
  refusal,
  cut_off,
}: Answer): string {
  return [
    refusal && "Refusal",
    cut_off && "Cut off at the token limit",
    formatDuration(latency_ms),
    model,
    token_usage && counted(token_usage.total_tokens, "token"),
    cost_usd && formatCost(cost_usd),
    retrieval_context?.length && counted(retrieval_context.length, "passage"),
    tool_calls?.length && `called ${tool_calls.map(({ name }) => name).join(", ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function TurnView({ turn, onAction }: { turn: Turn; onAction(action: TurnAction): void }): ReactNode {
  const { answer, error, skipped_fields } = turn.reply;
  const action = (name: TurnAction) => ({ variant: "ghost", size: "sm", onClick: () => onAction(name) }) as const;
  return (
    <li ref={showFromTop} aria-label={`Turn ${turn.number}`} className="flex scroll-mt-4 flex-col gap-3">
      <Asked text={turn.input} />
      <div className="flex @xl:max-w-[85%] flex-col gap-1.5">
        <Reasoning text={answer?.reasoning} />
        {answer ? (
          <TextBlock label="Answer" text={answer.actual_output} className="max-h-none" />
        ) : (
          <Notice tone="warn" title="No answer">
            {error?.message}
          </Notice>
        )}
        {answer && <p className="wrap-anywhere px-0.5 text-faint text-xs tabular-nums">{factsOf(answer)}</p>}
        {skipped_fields.length > 0 && (
          <p className="px-0.5 text-faint text-xs">Sent without files for {skipped_fields.join(", ")}.</p>
        )}
        <div className="-ml-1.5 flex flex-wrap">
          {answer && (
            <>
              <Button icon={Scale} {...action("score")}>
                Score
              </Button>
              <Button icon={ListPlus} {...action("keep")}>
                Add to dataset
              </Button>
            </>
          )}
          <Button icon={Braces} {...action("inspect")}>
            Request and response
          </Button>
        </div>
      </div>
    </li>
  );
}
