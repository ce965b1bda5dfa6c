import type { Evaluator, EvaluatorDefinition, EvaluatorImport } from "../../core/contracts/evaluator.ts";
import { conflict, invalid } from "../../core/errors.ts";
import { canonicalJson } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import { checkDefinition, criteriaToDraft } from "../../core/scoring/index.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, isUniqueViolation } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { stepsKeyOf } from "./drafted-steps.ts";
import { countEvaluators, type EvaluatorRow, evaluatorsCalled, findEvaluator, versionWrites } from "./queries.ts";
import { presentEvaluator, presentEvaluators } from "./read-evaluators.ts";
import { assertDistinct } from "./resolve-evaluators.ts";

export async function createEvaluator(
  env: Env,
  scope: Scope,
  actor: Actor,
  definition: EvaluatorDefinition,
): Promise<Evaluator> {
  const row = nextVersion(definition, undefined);
  if ((await savedById(env, scope, [definition])).has(definition.id)) {
    throw conflict(
      "id_taken",
      `id: There is already an evaluator "${definition.id}". Choose another id, or edit that one.`,
    );
  }
  await write(env, scope, actor, [row]);
  return presentEvaluator(env, scope, row);
}

export async function updateEvaluator(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  definition: EvaluatorDefinition,
): Promise<Evaluator> {
  const saved = await findEvaluator(database(env), scope, id);
  if (definition.id !== id) {
    throw invalid("id_is_fixed", `id: Suites and cases refer to this evaluator as "${id}", so its id cannot change.`);
  }
  const row = nextVersion(definition, saved);
  if (row !== saved) await write(env, scope, actor, [row]);
  return presentEvaluator(env, scope, row);
}

/** Saves all or none. One that is already saved as it is given stays as it is, so an import can be repeated. */
export async function importEvaluators(
  env: Env,
  scope: Scope,
  actor: Actor,
  { evaluators: definitions, replace }: EvaluatorImport,
): Promise<Evaluator[]> {
  assertDistinct("evaluators", definitions);
  const saved = await savedById(env, scope, definitions);
  const rows = definitions.map((each, index) => nextVersion(each, saved.get(each.id), `evaluators[${index}]`));
  const changed = rows.filter((row) => row !== saved.get(row.id));
  const taken = changed.filter((row) => saved.has(row.id)).map((row) => `"${row.id}"`);
  if (taken.length > 0 && !replace) {
    const message = `These ids belong to evaluators that differ: ${taken.join(", ")}. Set replace to save new versions.`;
    throw conflict("id_taken", message);
  }
  await write(env, scope, actor, changed);
  return presentEvaluators(env, scope, rows);
}

async function savedById(
  env: Env,
  scope: Scope,
  definitions: EvaluatorDefinition[],
): Promise<Map<string, EvaluatorRow>> {
  const ids = definitions.map(({ id }) => id);
  const rows = await evaluatorsCalled(database(env), scope, ids);
  return new Map(rows.map((row) => [row.id, row]));
}

/** The saved row itself, if the definition is the same. */
function nextVersion(definition: EvaluatorDefinition, saved: EvaluatorRow | undefined, place = ""): EvaluatorRow {
  if (saved && canonicalJson(saved.definition) === canonicalJson(definition)) return saved;
  const { evaluator, warnings } = checkDefinition(definition, place);
  const { id, name, scale, threshold } = evaluator;
  const criteria = criteriaToDraft(evaluator);
  const now = new Date().toISOString();
  return {
    id,
    name,
    version: (saved?.version ?? 0) + 1,
    definition,
    scale,
    threshold,
    warnings,
    stepsKey: criteria === null ? null : stepsKeyOf(criteria),
    createdAt: saved?.createdAt ?? now,
    updatedAt: now,
  };
}

async function write(env: Env, scope: Scope, actor: Actor, rows: EvaluatorRow[]): Promise<void> {
  const db = database(env);
  const added = rows.filter((row) => row.version === 1).length;
  if (added > 0 && added + (await countEvaluators(db, scope)) > LIMITS.savedEvaluators) {
    throw conflict("too_many_evaluators", `A project holds at most ${LIMITS.savedEvaluators} evaluators. Delete some.`);
  }
  const [first, ...rest] = rows.flatMap((row) => {
    const { id, name, version } = row;
    const action = version === 1 ? "evaluator.created" : "evaluator.updated";
    const entry = auditEntry(db, scope, actor, { action, target: { id, name }, details: { version } });
    return [...versionWrites(db, scope, row, actor.name), entry];
  });
  try {
    if (first) await db.batch([first, ...rest]);
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    throw conflict("edit_conflict", "Someone else saved this evaluator at the same moment. Read it again, then save.");
  }
}
