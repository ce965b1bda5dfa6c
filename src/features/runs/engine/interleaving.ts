import { isActive } from "../../../core/contracts/run-status.ts";
import type { Env } from "../../../platform/env.ts";
import type { Plan } from "../plan.ts";
import { runObject } from "../reach-run.ts";

/** In chunks. With less, a run would stand still whenever another ends a chunk a moment later. */
const GREATEST_LEAD = 2;

/**
 * Whether a variant's run would get too far ahead of the others by taking this chunk, and so meet another hour's load.
 * It asks again for a chunk that does not come.
 */
export async function wouldRunAhead(
  env: Env,
  { id, scope, experiment, source, repeats }: Plan,
  index: number,
): Promise<boolean> {
  if (!experiment || source.type !== "dataset" || index <= GREATEST_LEAD) return false;
  const expected = source.chunks.slice(0, index - GREATEST_LEAD).reduce((sum, { count }) => sum + count * repeats, 0);
  const others = await Promise.all(
    experiment.runIds.filter((other) => other !== id).map((other) => runObject(env, scope, other).view()),
  );
  return others.some((run) => run && isActive(run.status) && !run.waiting && run.progress.done < expected);
}
