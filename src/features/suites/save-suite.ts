import { isDeepStrictEqual } from "node:util";
import type { Suite, SuiteDefinition } from "../../core/contracts/suite.ts";
import { type AppError, conflict } from "../../core/errors.ts";
import { under } from "../../core/validation/error-place.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, isUniqueViolation, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { freezeConnector, inlineConnectorDelete, prepareInlineConnector } from "../connectors/index.ts";
import { freezeDataset } from "../datasets/index.ts";
import {
  assertMayChangeScorers,
  isScorer,
  listedIn,
  resolveEvaluators,
  scorerDeletes,
  sealScorersOf,
  withSavedIds,
} from "../evaluators/index.ts";
import { requireRole } from "../identity/index.ts";
import { freezeJudge, inlineJudgeDelete, prepareInlineJudge } from "../judges/index.ts";
import { selectStarterIds, selectSuite, upsertSuite } from "./queries.ts";
import { getSuite } from "./read-suites.ts";
import { withSealedVariables } from "./secret-variables.ts";
import { inlineConnectorsOf, prepareVariants } from "./variant-connectors.ts";

type Part = "connector" | "judge";

export async function createSuite(env: Env, scope: Scope, actor: Actor, definition: SuiteDefinition): Promise<Suite> {
  const taken = await selectSuite(database(env), scope, { name: definition.name });
  const suite = taken ? null : await save(env, scope, actor, null, definition);
  if (!suite) throw nameTaken(definition);
  return suite;
}

export async function replaceSuite(
  env: Env,
  scope: Scope,
  actor: Actor,
  idOrName: string,
  definition: SuiteDefinition,
): Promise<Suite> {
  const before = await getSuite(env, scope, idOrName);
  const namesake = await selectSuite(database(env), scope, { name: definition.name });
  const taken = namesake && namesake.id !== before.id;
  const suite = taken ? null : await save(env, scope, actor, before, definition);
  if (!suite) throw nameTaken(definition);
  return suite;
}

export async function saveSuiteByName(
  env: Env,
  scope: Scope,
  actor: Actor,
  definition: SuiteDefinition,
): Promise<Suite> {
  const before = await selectSuite(database(env), scope, { name: definition.name });
  // Of two first saves at once, the slower one replaces the other's suite.
  return (
    (await save(env, scope, actor, before, definition)) ?? replaceSuite(env, scope, actor, definition.name, definition)
  );
}

/**
 * What a run is made of. A definition is saved by its name, unless that would change what a schedule or trigger
 * starts. It comes back as it was given, with its secrets, since another request may save the suite at any moment.
 */
export async function suiteToRun(
  env: Env,
  scope: Scope,
  actor: Actor,
  given: SuiteDefinition | string,
  overwrite = false,
): Promise<{ suite: SuiteDefinition & { id: string }; warnings: string[] }> {
  if (typeof given === "string") return { suite: await getSuite(env, scope, given), warnings: [] };
  const db = database(env);
  const before = overwrite ? null : await selectSuite(db, scope, { name: given.name });
  if (!before || (await selectStarterIds(db, scope, before.id)).length === 0) {
    const saved = await saveSuiteByName(env, scope, actor, given);
    return { suite: await withSealedVariables(env, scope, { ...given, id: saved.id }, saved), warnings: [] };
  }
  assertMayDefine(actor, before, given);
  const warning = `A schedule or trigger starts the saved suite "${given.name}", so it stays as it is. To replace it with this definition, add --save.`;
  return { suite: await withSealedVariables(env, scope, { ...given, id: before.id }, before), warnings: [warning] };
}

function assertMayDefine(actor: Actor, before: Suite | null, given: SuiteDefinition): void {
  assertMayChangeScorers(actor, listedIn(before), listedIn(given));
  if (!isDeepStrictEqual(inlineConnectorsOf(given.variants), inlineConnectorsOf(before?.variants))) {
    requireRole(actor, "admin", "Defining or changing a variant's own connector");
  }
  for (const part of ["connector", "judge"] as const) {
    const isInline = typeof given[part] === "object" || typeof before?.[part] === "object";
    const isChanged = !isDeepStrictEqual(given[part], before?.[part]);
    if (isInline && isChanged) requireRole(actor, "admin", `Defining or changing a suite's own ${part}`);
  }
}

function nameTaken({ name }: SuiteDefinition): AppError {
  return conflict("name_taken", `There is already a suite named "${name}". Choose another name.`);
}

/** `null` if another request took the name first. */
async function save(
  env: Env,
  scope: Scope,
  actor: Actor,
  before: Suite | null,
  given: SuiteDefinition,
): Promise<Suite | null> {
  const changed = (part: Part): boolean => !isDeepStrictEqual(given[part], before?.[part]);
  assertMayDefine(actor, before, given);
  const definition = await withSealedVariables(env, scope, await withIds(env, scope, given, changed), before);
  const now = new Date().toISOString();
  const suite: Suite = {
    ...definition,
    id: before?.id ?? newId("ste"),
    created_at: before?.created_at ?? now,
    updated_at: now,
  };
  const variants = await prepareVariants(env, scope, actor, suite.id, {
    before: before?.variants,
    given: definition.variants,
  });
  const secretWrites: Statement[] = variants.writes;
  suite.variants = variants.kept;
  if (typeof given.connector === "object" && changed("connector")) {
    const { kept, writes } = await under(
      "connector",
      prepareInlineConnector(env, scope, actor, suite.id, given.connector),
    );
    suite.connector = kept;
    secretWrites.push(...writes);
  }
  if (typeof given.judge === "object" && changed("judge")) {
    const { kept, writes } = await under("judge", prepareInlineJudge(env, scope, actor, suite.id, given.judge));
    suite.judge = kept;
    secretWrites.push(...writes);
  }
  const scorers = await sealScorersOf(env, scope, { from: suite.id, to: suite.id }, definition);
  Object.assign(suite, scorers.kept);
  if (listedIn(before).some(isScorer)) secretWrites.push(scorerDeletes(env, scope, suite.id));
  secretWrites.push(...scorers.writes);
  const dropped = (part: Part): boolean => typeof before?.[part] === "object" && typeof suite[part] !== "object";
  if (dropped("connector")) secretWrites.push(inlineConnectorDelete(env, scope, suite.id));
  if (dropped("judge")) secretWrites.push(inlineJudgeDelete(env, scope, suite.id));

  const db = database(env);
  const event = { action: before ? "suite.updated" : "suite.created", target: { id: suite.id, name: suite.name } };
  try {
    await db.batch([upsertSuite(db, scope, suite), auditEntry(db, scope, actor, event), ...secretWrites]);
    return suite;
  } catch (error) {
    if (isUniqueViolation(error)) return null;
    throw error;
  }
}

/** A suite keeps ids, so that renaming what it uses does not break it. */
async function withIds(
  env: Env,
  scope: Scope,
  given: SuiteDefinition,
  changed: (part: Part) => boolean,
): Promise<SuiteDefinition> {
  const { connector, judge, dataset } = given;
  const definition = { ...given };
  const resolved = await resolveEvaluators(env, scope, given.evaluators, [], given.case_evaluators);
  definition.evaluators = withSavedIds(
    given.evaluators,
    resolved.map(({ evaluator }) => evaluator),
  );
  const { id } = await freezeDataset(env, scope, dataset);
  definition.dataset = { ...dataset, id };
  if (typeof connector === "string" && changed("connector")) {
    definition.connector = (await freezeConnector(env, scope, connector)).id ?? connector;
  }
  if (typeof judge === "string") definition.judge = (await freezeJudge(env, scope, judge)).id;
  return definition;
}
