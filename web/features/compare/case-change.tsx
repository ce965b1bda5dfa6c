import type { ReactNode } from "react";
import type { ComparedAnswer, ComparedCase, Incomparable } from "../../../src/core/contracts/comparison.ts";
import { reviewWords } from "../../../src/core/reports/summary.ts";
import { counted } from "../../../src/core/text.ts";
import { STATUSES } from "../../components/results/status.tsx";
import { Chip, TONE_TEXT } from "../../components/ui/chip.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { keyed } from "../../components/ui/keyed.ts";

const INCOMPARABLE: Record<Incomparable, string> = {
  added: "Added",
  removed: "Removed",
  edited: "Edited",
  errored: "Errored on one side",
  unscored: "Unscored on one side",
};

const WORDS = { passed: "pass", failed: "fail", errored: "error", unscored: "unscored" };

function Word({ answer: { status } }: { answer: ComparedAnswer }): ReactNode {
  return <span className={cx("font-medium", TONE_TEXT[STATUSES[status].tone])}>{WORDS[status]}</span>;
}

/** "pass → fail", or why the case cannot be compared. */
export function CaseChange({ compared }: { compared: ComparedCase }): ReactNode {
  const { not_comparable, base, candidate, confirmed, critical } = compared;
  const reviews = [base, candidate].flatMap((answer) =>
    Object.entries(answer?.reviews ?? {}).map(([id, review]) => reviewWords(id, review)),
  );
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap">
      {not_comparable && <Chip>{INCOMPARABLE[not_comparable]}</Chip>}
      {!not_comparable && base && candidate && (
        <span className="text-faint">
          <Word answer={base} /> → <Word answer={candidate} />
        </span>
      )}
      {confirmed && <Chip tone="fail">Confirmed</Chip>}
      {reviews.length > 0 && <Chip title={reviews.join("; ")}>Reviewed</Chip>}
      {critical && !confirmed && <Chip tone="warn">Critical</Chip>}
    </span>
  );
}

export function attemptsInWords({ passes, failures }: ComparedAnswer): string {
  return `passed ${passes} of ${counted(passes + failures, "attempt")}`;
}

const MOST_DOTS = 10;

/** A full dot for each attempt that passed, and a ring for each that failed. */
export function AttemptDots({ answer }: { answer: ComparedAnswer | null }): ReactNode {
  if (!answer) return null;
  const { passes, failures } = answer;
  if (passes + failures > MOST_DOTS)
    return <span className="text-muted tabular-nums">{`${passes} of ${passes + failures}`}</span>;
  const dots = [...Array(passes).fill("bg-pass-mark"), ...Array(failures).fill("border-[1.5px] border-fail-mark")];
  return (
    <span
      role="img"
      aria-label={attemptsInWords(answer)}
      title={`The candidate ${attemptsInWords(answer)}`}
      className="flex gap-0.5"
    >
      {keyed(dots).map(([position, look]) => (
        <span key={position} className={cx("size-1.75 rounded-full", look)} />
      ))}
    </span>
  );
}
