import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { secretDeletes } from "../../platform/secrets/index.ts";
import { destroyBaselines } from "../baselines/index.ts";
import { inlineConnectorDelete } from "../connectors/index.ts";
import { assertMayChangeScorers, listedIn, scorerDeletes } from "../evaluators/index.ts";
import { requireRole } from "../identity/index.ts";
import { inlineJudgeDelete } from "../judges/index.ts";
import { deleteRunSecrets, deleteSuiteRow, selectStarterIds } from "./queries.ts";
import { getSuite } from "./read-suites.ts";
import { inlineConnectorsOf, variantHolder } from "./variant-connectors.ts";

/** The row goes last, so that deleting again finishes a deletion that was cut off. */
export async function deleteSuite(env: Env, scope: Scope, actor: Actor, idOrName: string): Promise<void> {
  const suite = await getSuite(env, scope, idOrName);
  const { id, name, connector, judge, variants } = suite;
  assertMayChangeScorers(actor, listedIn(suite), []);
  const inline = inlineConnectorsOf(variants);
  if (inline.length > 0 || typeof connector === "object" || typeof judge === "object") {
    requireRole(actor, "admin", "Deleting a suite that defines its own connector or judge");
  }
  const db = database(env);
  const starters = await selectStarterIds(db, scope, id);
  if (starters.length > 0) requireRole(actor, "admin", "Deleting a suite that has triggers or schedules");
  await destroyBaselines(env, scope, id);
  await db.batch([
    deleteSuiteRow(db, scope, id),
    ...starters.map((starter) => secretDeletes(db, scope, starter)),
    inlineConnectorDelete(env, scope, id),
    inlineJudgeDelete(env, scope, id),
    ...inline.map((variant) => inlineConnectorDelete(env, scope, variantHolder(id, variant.name))),
    scorerDeletes(env, scope, id),
    deleteRunSecrets(db, scope, id),
    auditEntry(db, scope, actor, { action: "suite.deleted", target: { id, name } }),
  ]);
}
