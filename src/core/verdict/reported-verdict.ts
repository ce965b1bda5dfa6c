import type { Run } from "../contracts/run.ts";
import type { Verdict } from "../contracts/verdict.ts";
import { counted, formatCount } from "../text.ts";

/** A run that has not completed has no verdict, and whatever reads a report must not take that for a pass. */
export function reportedVerdict(run: Run): Verdict {
  if (run.status === "completed" && run.verdict) return run.verdict;
  const progress = `${formatCount(run.progress.done)} of ${counted(run.progress.total, "result")}`;
  const cause = run.pause_reason ? ` ${run.pause_reason.message}` : "";
  return {
    outcome: "invalid",
    reasons: [`The run is ${run.status}, with ${progress} finished.${cause}`],
    codes: ["unfinished"],
    warnings: [],
    exit_code: 3,
    confirmed: [],
    unconfirmed: [],
    critical_failed: [],
    baseline: null,
    groups: null,
    hidden_drop: null,
    causes: [],
  };
}
