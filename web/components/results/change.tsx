import { ArrowDownRight, ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Change } from "../../../src/core/contracts/figures.ts";
import { formatChangeInterval, formatDelta, formatPValue, type Unit } from "../../text/figures.ts";
import { Tooltip } from "../overlays/tooltip.tsx";
import { TONE_TEXT, type Tone } from "../ui/chip.tsx";
import { cx } from "../ui/class-names.ts";

/** Grey unless significant, so that noise never looks like news. */
export function toneOfChange({ significant, delta }: Change): Tone {
  if (!significant) return "neutral";
  return delta < 0 ? "fail" : "pass";
}

function wordOfChange({ significant, delta }: Change): string {
  if (!significant) return "No clear change";
  return delta < 0 ? "Worse" : "Better";
}

export function ChangeText({ change, unit }: { change: Change; unit: Unit }): ReactNode {
  const Icon = change.delta < 0 ? ArrowDownRight : ArrowUpRight;
  const detail = `${wordOfChange(change)} from the baseline: ${formatChangeInterval(change, unit)}, ${formatPValue(change.p_adjusted)}`;
  return (
    <Tooltip content={detail}>
      <span
        className={cx(
          "relative inline-flex items-center gap-0.5 whitespace-nowrap align-middle font-medium text-xs tabular-nums",
          TONE_TEXT[toneOfChange(change)],
        )}
      >
        {change.significant && <Icon className="size-3.5" />}
        {change.delta === 0 && "±"}
        {formatDelta(change, unit)}
        <span className="sr-only">. {detail}</span>
      </span>
    </Tooltip>
  );
}
