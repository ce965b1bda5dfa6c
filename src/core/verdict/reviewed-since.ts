import type { Run } from "../contracts/run.ts";

/** Says why a run's verdict and a comparison made now may differ, if a review of its baseline has come between. */
export function reviewedSince(baselineRun: Run | null | undefined, run: Run): string | null {
  const concluded = [run.finished_at, run.reviewed_at].reduce((a, b) => ((a ?? "") > (b ?? "") ? a : b));
  if (!baselineRun?.reviewed_at || !concluded || run.verdict?.baseline?.run_id !== baselineRun.id) return null;
  if (baselineRun.id === run.id || baselineRun.reviewed_at <= concluded) return null;
  return `Run ${baselineRun.number}, the baseline, was reviewed after run ${run.number} got its verdict. The verdict stands as it was given, while Compare follows the reviews, so the two may differ.`;
}
