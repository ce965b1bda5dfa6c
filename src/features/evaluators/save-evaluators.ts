import type { Evaluator, EvaluatorDefinition, EvaluatorImport } from "../../core/contracts/evaluator.ts";
import { conflict, invalid } from "../../core/errors.ts";
import { canonicalJson } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import { checkDefinition, criteriaToDraft } from "../../core/scoring/index.ts";
import { under } from "../../core/validation/error-place.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, isUniqueViolation, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { stepsKeyOf } from "./drafted-steps.ts";
import { countEvaluators, type EvaluatorRow, evaluatorsCalled, findEvaluator, versionWrites } from "./queries.ts";
import { presentEvaluator, presentEvaluators } from "./read-evaluators.ts";
import { assertDistinct } from "./resolve-evaluators.ts";
import { assertMayChangeScorers, isScorer, SAVED, savedScorerDelete, sealScorer } from "./scorers.ts";

export async function createEvaluator(
  env: Env,
  scope: Scope,
  actor: Actor,
  definition: EvaluatorDefinition,
): Promise<Evaluator> {
  const { row, writes } = await nextVersion(env, scope, actor, definition, undefined);
  if ((await savedById(env, scope, [definition])).has(definition.id)) {
    throw conflict(
      "id_taken",
      `id: There is already an evaluator "${definition.id}". Choose another id, or edit that one.`,
    );
  }
  await write(env, scope, actor, [row], writes);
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
  const { row, writes } = await nextVersion(env, scope, actor, definition, saved);
  await write(env, scope, actor, row === saved ? [] : [row], writes);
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
  const versions: NextVersion[] = [];
  for (const [index, each] of definitions.entries()) {
    versions.push(await nextVersion(env, scope, actor, each, saved.get(each.id), `evaluators[${index}]`));
  }
  const rows = versions.map(({ row }) => row);
  const changed = rows.filter((row) => row !== saved.get(row.id));
  const taken = changed.filter((row) => saved.has(row.id)).map((row) => `"${row.id}"`);
  if (taken.length > 0 && !replace) {
    const message = `These ids belong to evaluators that differ: ${taken.join(", ")}. Set replace to save new versions.`;
    throw conflict("id_taken", message);
  }
  await write(
    env,
    scope,
    actor,
    changed,
    versions.flatMap(({ writes }) => writes),
  );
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

interface NextVersion {
  row: EvaluatorRow;
  /** Of an `http` evaluator's secrets, which can change with no new version. */
  writes: Statement[];
}

async function nextVersion(
  env: Env,
  scope: Scope,
  actor: Actor,
  definition: EvaluatorDefinition,
  saved: EvaluatorRow | undefined,
  place = "",
): Promise<NextVersion> {
  assertMayChangeScorers(actor, [saved?.definition], [definition]);
  const { id, name = id } = definition;
  const deletes = isScorer(saved?.definition) ? [savedScorerDelete(env, scope, id)] : [];
  const row = rowOf(definition, saved, place);
  if (row === saved || !isScorer(definition)) return { row, writes: row === saved ? [] : deletes };
  const { kept, writes } = await under(place, sealScorer(env, scope, { from: SAVED, to: SAVED }, definition));
  const entry = auditEntry(database(env), scope, actor, { action: "evaluator.scorer_saved", target: { id, name } });
  return { row: rowOf(kept, saved, place), writes: [...deletes, ...writes, entry] };
}

/** The saved row itself, if the definition is the same. */
function rowOf(definition: EvaluatorDefinition, saved: EvaluatorRow | undefined, place: string): EvaluatorRow {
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

async function write(
  env: Env,
  scope: Scope,
  actor: Actor,
  rows: EvaluatorRow[],
  secretWrites: Statement[],
): Promise<void> {
  const db = database(env);
  const added = rows.filter((row) => row.version === 1).length;
  if (added > 0 && added + (await countEvaluators(db, scope)) > LIMITS.savedEvaluators) {
    throw conflict("too_many_evaluators", `A project holds at most ${LIMITS.savedEvaluators} evaluators. Delete some.`);
  }
  const statements = rows.flatMap((row) => {
    const { id, name, version } = row;
    const action = version === 1 ? "evaluator.created" : "evaluator.updated";
    const entry = auditEntry(db, scope, actor, { action, target: { id, name }, details: { version } });
    return [...versionWrites(db, scope, row, actor.name), entry];
  });
  const [first, ...rest] = [...statements, ...secretWrites];
  try {
    if (first) await db.batch([first, ...rest]);
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    throw conflict("edit_conflict", "Someone else saved this evaluator at the same moment. Read it again, then save.");
  }
}
