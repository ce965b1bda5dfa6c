import type { Page } from "../../core/contracts/common.ts";
import type { EvaluatorAgreement } from "../../core/contracts/comparison.ts";
import { agreementOf } from "../../core/statistics/agreement.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { getRun, selectReviewCounts } from "../runs/index.ts";

export async function listAgreement(
  env: Env,
  scope: Scope,
  query: { evaluator?: string; run?: string },
): Promise<Page<EvaluatorAgreement>> {
  const run = query.run === undefined ? undefined : await getRun(env, scope, query.run);
  const counts = await selectReviewCounts(database(env), scope, run?.id);
  const items = counts
    .filter(({ evaluator_id }) => query.evaluator === undefined || evaluator_id === query.evaluator)
    .map(({ evaluator_id, fingerprint, ...confusion }) => ({ evaluator_id, fingerprint, ...agreementOf(confusion) }));
  return { items, next_cursor: null };
}
