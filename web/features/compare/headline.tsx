import { ArrowRight, Equal, TrendingDown, TrendingUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Comparison } from "../../../src/core/contracts/comparison.ts";
import { comparisonHeadline } from "../../../src/core/reports/summary.ts";
import { counted } from "../../../src/core/text.ts";
import { TONE_GROUND, TONE_TEXT } from "../../components/ui/chip.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { Notice } from "../../components/ui/notice.tsx";
import { Card } from "../../components/ui/page.tsx";
import { formatChangeInterval, formatDelta, formatPValue } from "../../text/figures.ts";
import { formatPercent } from "../../text/numbers.ts";

const DIRECTIONS = {
  worse: { word: "Worse", tone: "fail", icon: TrendingDown },
  better: { word: "Better", tone: "pass", icon: TrendingUp },
  no_clear_change: { word: "No clear change", tone: "neutral", icon: Equal },
} as const;

/** Beside an open drawer it is `brief`, so that the table stays in view. */
export function Headline({ comparison, brief }: { comparison: Comparison; brief: boolean }): ReactNode {
  const { direction, verdict, pass_rate, p_value, pairs, differences, warnings } = comparison;
  const { direction: shown, words: word } = comparisonHeadline(comparison);
  const { tone, icon: Icon } = DIRECTIONS[shown];
  // A few confirmed breaks fail a run without moving its pass rate beyond noise.
  const breaksLead = shown !== direction;
  return (
    <Card role="region" aria-label="Outcome" className="flex flex-col gap-3">
      <div className="flex gap-3">
        <div className={cx("grid size-8 shrink-0 place-items-center rounded-full", TONE_GROUND[tone], TONE_TEXT[tone])}>
          <Icon className="stroke-[2.25]" />
        </div>
        <div className="min-w-0 tabular-nums">
          <h2 className={cx("font-semibold text-xl/8 tracking-tight", tone !== "neutral" && TONE_TEXT[tone])}>
            {pairs === 0 ? "No cases in common" : word}
          </h2>
          {pass_rate ? (
            <>
              <p className="text-base">
                Pass rate {formatPercent(pass_rate.base)} → {formatPercent(pass_rate.candidate)}
                {breaksLead && !verdict && `: ${DIRECTIONS[direction].word.toLowerCase()} overall`}
              </p>
              <p className="text-muted">
                {formatDelta(pass_rate, "rate")} {formatChangeInterval(pass_rate, "rate")} ·{" "}
                {/* A verdict has its own test, with the extra attempts, and two p-values would seem to disagree. */}
                {!verdict && `${formatPValue(p_value)} · `}
                {counted(pairs, "pair")}
              </p>
            </>
          ) : (
            <p className="text-muted">Cases are paired by id and by what is sent, and must be scored on both sides.</p>
          )}
        </div>
      </div>
      {!brief && verdict && verdict.outcome !== "pass" && (
        <p className="wrap-anywhere text-muted">{verdict.reasons.slice(0, 2).join(" ")}</p>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <div hidden={brief} className="mt-auto flex flex-wrap items-center gap-1.5 border-t pt-3 text-muted">
        {differences.length === 0 ? "Their labels and settings do not differ." : <span className="mr-1">Changed</span>}
        {differences.map(({ kind, name, base, candidate }) => (
          <span
            key={`${kind}:${name}`}
            title={`${name}: ${base ?? "none"} → ${candidate ?? "none"}`}
            className="flex min-h-5 max-w-full flex-wrap items-center gap-x-1 rounded-[5px] bg-hover px-1.5 text-xs"
          >
            {["label", "setting", name].includes(kind) ? name : `${kind} ${name}`} <Setting value={base} />{" "}
            <ArrowRight role="img" aria-label="to" className="inline size-3" /> <Setting value={candidate} />
          </span>
        ))}
      </div>
    </Card>
  );
}

/** Each side is cut short by itself, so that a long one cannot hide the other. */
function Setting({ value }: { value: string | null }): ReactNode {
  return <span className="max-w-48 truncate text-ink">{value ?? "none"}</span>;
}
