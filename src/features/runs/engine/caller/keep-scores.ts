import type { JudgeCall, Score } from "../../../../core/contracts/score.ts";
import type { ScoreDetails } from "../../../../core/contracts/score-details.ts";
import { ATTACHMENT, type Attachment, type Changes, type KeptScores } from "../../model/records.ts";
import type { StepContext } from "./step-context.ts";

const LONGEST_IN_ROW = 2_000;
const ABRIDGED_REASON_LENGTH = 300;

/** Every filter scans the rows, so a long score leaves only its mark there and becomes an attachment. */
export async function keepScores(
  context: StepContext,
  scores: [evaluator: string, Score][],
): Promise<Required<Pick<Changes, "scores" | "attachments">>> {
  const kept: KeptScores = {};
  const attachments: Attachment[] = [];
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
    if (details?.kind === "label" || details?.kind === "preference") kept[id].details = details;
    attachments.push({ name: ATTACHMENT.score + id, body: await context.pack(score) });
  }
  return { scores: kept, attachments };
}

export function judgeCostOf(calls: JudgeCall[] = []): number | null {
  const paid = calls.filter((call) => !call.cached).map((call) => call.cost_usd);
  return paid.includes(null) ? null : paid.reduce((sum: number, cost) => sum + (cost ?? 0), 0);
}
