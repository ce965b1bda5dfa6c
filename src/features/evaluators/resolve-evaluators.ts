import { type EvaluatorDefinition, evaluatorTypeSchema } from "../../core/contracts/evaluator.ts";
import { AppError, type ErrorKind } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { type CheckedEvaluator, checkDefinition } from "../../core/scoring/index.ts";
import { predefinedEvaluator } from "../../core/scoring/predefined.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { type EvaluatorRow, evaluatorsCalled } from "./queries.ts";

/** A definition, a saved evaluator's id or name, or the type of a metric to be used with its defaults. */
export type EvaluatorReference = string | EvaluatorDefinition;

export interface ResolvedEvaluator {
  evaluator: CheckedEvaluator & { version: number | null; named_cases_only: boolean; every_case?: boolean };
  warnings: string[];
}

/** Checks a suite's evaluators and adds those that only cases name. Throws an error that names the place. */
export async function resolveEvaluators(
  env: Env,
  scope: Scope,
  references: EvaluatorReference[],
  namedByCases: string[] = [],
  caseDefinitions: EvaluatorDefinition[] = [],
): Promise<ResolvedEvaluator[]> {
  assertFewEnough(namedByCases.length);
  assertDistinct("case_evaluators", caseDefinitions);
  const names = [...references.filter((reference) => typeof reference === "string"), ...namedByCases];
  const saved = await evaluatorsCalled(database(env), scope, names);
  const listed = references.map((reference, index) => resolve(reference, saved, `evaluators[${index}]`));
  assertDistinct(
    "evaluators",
    listed.map(({ evaluator }) => evaluator),
  );

  const unlisted = namedByCases.filter((id) => !listed.some(({ evaluator }) => evaluator.id === id));
  assertFewEnough(listed.length + unlisted.length);
  const forCases = unlisted.map((id) => {
    const index = caseDefinitions.findIndex((definition) => definition.id === id);
    const place = index < 0 ? "evaluator_id" : `case_evaluators[${index}]`;
    const withThatId = saved.filter((row) => row.id === id);
    const { evaluator, warnings } = resolve(caseDefinitions[index] ?? id, withThatId, place);
    return { evaluator: { ...evaluator, named_cases_only: true }, warnings };
  });
  for (const { evaluator } of listed) {
    if (namedByCases.length > 0 && !namedByCases.includes(evaluator.id)) evaluator.every_case = true;
  }
  return [...listed, ...forCases];
}

/** What a record keeps, so that renaming a saved evaluator does not break it. Only a saved one has a version. */
export function withSavedIds(
  references: EvaluatorReference[],
  resolved: { id: string; version: number | null }[],
): EvaluatorReference[] {
  return references.map((reference, position) => (resolved[position]?.version ? resolved[position].id : reference));
}

export async function resolveEvaluator(
  env: Env,
  scope: Scope,
  reference: EvaluatorReference,
): Promise<ResolvedEvaluator> {
  const saved = await evaluatorsCalled(database(env), scope, typeof reference === "string" ? [reference] : []);
  return resolve(reference, saved, "evaluator");
}

export function resolve(reference: EvaluatorReference, saved: EvaluatorRow[], place: string): ResolvedEvaluator {
  const row = typeof reference === "string" ? savedAs(reference, saved, place) : undefined;
  const definition = typeof reference === "string" ? (row?.definition ?? builtIn(reference, place)) : reference;
  const { evaluator, warnings } = checkDefinition(definition, place);
  const scale = row?.scale ?? evaluator.scale;
  return { evaluator: { ...evaluator, scale, version: row?.version ?? null, named_cases_only: false }, warnings };
}

function savedAs(idOrName: string, saved: EvaluatorRow[], place: string): EvaluatorRow | undefined {
  const byId = saved.find((row) => row.id === idOrName);
  const byName = saved.filter((row) => row.name === idOrName);
  if (byId || byName.length < 2) return byId ?? byName[0];
  const message = `Several evaluators are named "${idOrName}". Use an id: ${byName.map((row) => row.id).join(", ")}.`;
  throw refusal("invalid", "ambiguous_evaluator", place, message);
}

export function findBuiltIn(name: string): EvaluatorDefinition | undefined {
  const type = evaluatorTypeSchema.safeParse(name).data;
  return type ? { id: type, type } : predefinedEvaluator(name);
}

function builtIn(name: string, place: string): EvaluatorDefinition {
  const definition = findBuiltIn(name);
  if (definition) return definition;
  const message = `There is no evaluator "${name.slice(0, 200)}". Define it in the suite, or save it in the project.`;
  throw refusal("not_found", "not_found", place, message);
}

export function assertDistinct(list: string, evaluators: { id: string }[]): void {
  const ids = evaluators.map(({ id }) => id);
  const index = ids.findIndex((id, at) => ids.indexOf(id) < at);
  if (index < 0) return;
  const message = `Two evaluators have the id "${ids[index]}". Give each its own.`;
  throw refusal("invalid", "duplicate_evaluator", `${list}[${index}].id`, message);
}

function assertFewEnough(total: number): void {
  if (total <= LIMITS.evaluators) return;
  const message = `A run takes at most ${LIMITS.evaluators} evaluators, those that cases name included. This has ${total}.`;
  throw refusal("invalid", "too_many_evaluators", "evaluators", message);
}

function refusal(kind: ErrorKind, code: string, path: string, message: string): AppError {
  return new AppError(kind, code, `${path}: ${message}`, { issues: [{ path, message }] });
}
