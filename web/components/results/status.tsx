import {
  Ban,
  Check,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  Clock,
  LoaderCircle,
  type LucideIcon,
  Minus,
  TriangleAlert,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Score } from "../../../src/core/contracts/score.ts";
import { formatScore } from "../../text/numbers.ts";
import { Chip, type Tone } from "../ui/chip.tsx";
import { cx } from "../ui/class-names.ts";

/** Colour never carries a state alone. Faults are amber, so that they never read as failures. */
export const STATUSES = {
  passed: { word: "Passed", tone: "pass", icon: Check },
  failed: { word: "Failed", tone: "fail", icon: X },
  errored: { word: "Error", tone: "warn", icon: TriangleAlert },
  skipped: { word: "Skipped", tone: "neutral", icon: Minus },
  unscored: { word: "Unscored", tone: "neutral", icon: Minus },
  pending: { word: "Waiting", tone: "neutral", icon: Clock },

  queued: { word: "Queued", tone: "neutral", icon: Clock },
  running: { word: "Running", tone: "accent", icon: LoaderCircle },
  paused: { word: "Paused", tone: "warn", icon: CirclePause },
  completed: { word: "Completed", tone: "neutral", icon: Check },
  cancelled: { word: "Cancelled", tone: "neutral", icon: Ban },

  pass: { word: "Pass", tone: "pass", icon: Check },
  fail: { word: "Fail", tone: "fail", icon: X },
  invalid: { word: "Invalid", tone: "warn", icon: TriangleAlert },
  inconclusive: { word: "Inconclusive", tone: "warn", icon: CircleHelp },

  active: { word: "Active", tone: "pass", icon: CircleCheck },
  inactive: { word: "Inactive", tone: "neutral", icon: CircleDashed },
} satisfies Record<string, { word: string; tone: Tone; icon: LucideIcon }>;

export type Status = keyof typeof STATUSES;

/** `children` replace the usual word. */
export function StatusChip({ status, children }: { status: Status; children?: ReactNode }): ReactNode {
  const { word, tone, icon } = STATUSES[status];
  return (
    <Chip tone={tone} icon={icon} className={cx("tabular-nums", status === "running" && "[&>svg]:animate-spin")}>
      {children ?? word}
    </Chip>
  );
}

/** A score without a value shows only its word, so that an error never looks like 0. */
export function ScoreChip({ score }: { score: Pick<Score, "status" | "value"> }): ReactNode {
  if (score.value === null) return <StatusChip status={score.status} />;
  return (
    <StatusChip status={score.status}>
      {score.status === "passed" ? "Pass" : "Fail"} {formatScore(score.value)}
    </StatusChip>
  );
}
