import { Check, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Score } from "../../../src/core/contracts/score.ts";
import type { ScoreDetails } from "../../../src/core/contracts/score-details.ts";
import { formatCount } from "../../../src/core/text.ts";
import { formatScore } from "../../text/numbers.ts";
import { Code, Facts } from "../ui/blocks.tsx";
import { TONE_TEXT } from "../ui/chip.tsx";
import { cx } from "../ui/class-names.ts";
import { keyed } from "../ui/keyed.ts";

export function detailsOf({ details }: Score): ScoreDetails | undefined {
  return (details ?? undefined) as ScoreDetails | undefined;
}

interface Line {
  /** `null` for what does not count either way. */
  good: boolean | null;
  text: ReactNode;
  verdict: string;
  reason?: string;
}

function Lines({ lines }: { lines: Line[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <ul className="flex flex-col gap-2">
      {keyed(lines).map(([position, { good, text, verdict, reason }]) => {
        const Icon = good === null ? Minus : good ? Check : X;
        const tone = TONE_TEXT[good === null ? "neutral" : good ? "pass" : "fail"];
        return (
          <li key={position} className="flex gap-2">
            <Icon className={cx("mt-0.75 size-3.5 stroke-[2.25]", tone)} />
            <div className="wrap-anywhere min-w-0">
              <p className="line-clamp-4">{text}</p>
              <p className="text-muted text-xs">
                <span className={cx("inline-block font-medium first-letter:uppercase", tone)}>
                  {verdict.replaceAll("_", " ")}
                </span>
                {reason && ` · ${reason}`}
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

function linesOf(details: ScoreDetails): Line[] {
  const line = (good: boolean, verdict: string) => (text: string) => ({ good, verdict, text: <Code>{text}</Code> });
  switch (details.kind) {
    case "items":
      return details.items.map((item) => ({ ...item, good: item.value === null ? null : item.value >= 1 }));
    case "findings":
      return details.findings.map(({ quote, category, severity, reason, confirmed }) => ({
        good: confirmed ? false : null,
        text: `“${quote}”`,
        verdict: [category, severity, !confirmed && "not found in the answer"].filter(Boolean).join(", "),
        reason,
      }));
    case "tools":
      return [
        ...details.expected.map(({ name, outcome }) => line(outcome === "called", outcome)(name)),
        ...details.called
          .filter(({ outcome }) => outcome === "unexpected" || outcome === "forbidden")
          .map(({ name, outcome }) => line(false, outcome)(name)),
      ];
    case "tool_errors":
      return details.errors.map(({ tool, category, reason }) => ({ ...line(false, category)(tool), reason }));
    case "sources":
      return details.sources.map(({ id, rank }) =>
        line(rank !== null && rank <= (details.k ?? rank), rank === null ? "not retrieved" : `rank ${rank}`)(id),
      );
    case "fields":
      return details.differences.map(({ path, expected, actual }) => ({
        ...line(false, actual === null ? "missing" : expected === null ? "not expected" : "differs")(path),
        reason: [actual !== null && `is ${actual}`, expected !== null && `expected ${expected}`]
          .filter(Boolean)
          .join(", "),
      }));
    case "schema_errors":
      return details.errors.map(({ path, message }) => ({ ...line(false, "invalid")(path || "$"), reason: message }));
    default:
      return [];
  }
}

function factsOf(details: ScoreDetails): [string, ReactNode][] {
  const listed = (values: string[]): string | null => values.map((value) => `“${value}”`).join(", ") || null;
  switch (details.kind) {
    case "verdict":
      return [["Verdict", details.verdict.replaceAll("_", " ")]];
    case "capture":
      return [["Captured", <Code key="captured">{details.captured}</Code>]];
    case "rating":
      return [["Rating", details.label ?? `${details.raw} on a scale of ${details.min} to ${details.max}`]];
    case "values":
      return [
        ["Found", listed(details.found)],
        ["Not found", listed(details.absent)],
      ];
    case "overlap":
      return [
        ["Precision", formatScore(details.precision)],
        ["Recall", formatScore(details.recall)],
      ];
    case "measure":
      return [["Measured", `${formatCount(details.measured)} ${details.unit}`]];
    default:
      return [];
  }
}

/** A metric's working: claims and their verdicts, tools, findings, what a pattern captured. */
export function ScoreWorking({ score }: { score: Score }): ReactNode {
  const details = detailsOf(score);
  if (!details) return null;
  const facts = factsOf(details);
  return facts.length > 0 ? <Facts facts={facts} /> : <Lines lines={linesOf(details)} />;
}
