import type { JudgeCall, Score } from "../../../../core/contracts/score.ts";
import type { ScoreDetails } from "../../../../core/contracts/score-details.ts";
import { type Changes, EVIDENCE, type Evidence, type KeptScores } from "../../storage/records.ts";
import type { Workbench } from "./workbench.ts";

const LONGEST_IN_ROW = 2_000;
const ABRIDGED_REASON_LENGTH = 300;

/** Every filter scans the rows, so a long score leaves only its mark there and becomes evidence. */
export async function keepScores(
  workbench: Workbench,
  scores: [evaluator: string, Score][],
): Promise<Required<Pick<Changes, "scores" | "evidence">>> {
  const kept: KeptScores = {};
  const evidence: Evidence[] = [];
  for (const [id, score] of scores) {
    if (JSON.stringify(score).length <= LONGEST_IN_ROW) {
      kept[id] = score;
      continue;
    }
    const { status, value, reason } = score;
    kept[id] = { status, value, reason: reason.slice(0, ABRIDGED_REASON_LENGTH), abridged: true };
    const details = score.details as ScoreDetails | undefined;
    // The run's accuracy by field, and its matrix, are counted from the rows.
    if (details?.kind === "fields") kept[id].details = { ...details, differences: [] };
    if (details?.kind === "label") kept[id].details = details;
    evidence.push({ name: EVIDENCE.score + id, body: await workbench.pack(score) });
  }
  return { scores: kept, evidence };
}

export function judgeCostOf(calls: JudgeCall[] = []): number | null {
  const paid = calls.filter((call) => !call.cached).map((call) => call.cost_usd);
  return paid.includes(null) ? null : paid.reduce((sum: number, cost) => sum + (cost ?? 0), 0);
}
