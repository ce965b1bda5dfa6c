import type { EvaluatorDefinition, FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import { sameJson } from "../../core/json.ts";
import type { Fault } from "../../core/response/classify-status.ts";
import type { Scorer } from "../../core/scoring/index.ts";
import { connectorOfScorer, withRequestOf } from "../../core/scoring/scorer-settings.ts";
import { under } from "../../core/validation/error-place.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { secretDeletesUnder } from "../../platform/secrets/index.ts";
import {
  compileConnector,
  compileUnsaved,
  copyInlineConnector,
  freezeConnector,
  inlineConnectorDelete,
  type Sessions,
} from "../connectors/index.ts";
import { requireRole } from "../identity/index.ts";

// The secrets of `http` evaluators. Their keeper is a suite, a run, or the project's saved evaluators.

export const SAVED = "evaluators";

type Reference = string | EvaluatorDefinition;

export function isScorer(reference: Reference | undefined): reference is EvaluatorDefinition {
  return typeof reference === "object" && reference.type === "http";
}

export function holderOf(keeper: string, evaluatorId: string): string {
  return `${keeper}:scorer:${evaluatorId}`;
}

/** As with a connector, only an admin says where a project's data is sent. */
export function assertMayChangeScorers(
  actor: Actor,
  before: (Reference | undefined)[],
  after: (Reference | undefined)[],
): void {
  const requestsOf = (list: (Reference | undefined)[]): unknown[] =>
    list.filter(isScorer).map(({ id, config }) => [id, config]);
  if (!sameJson(requestsOf(before), requestsOf(after))) {
    requireRole(actor, "admin", "Defining, changing or removing an http evaluator");
  }
}

/** The definition without its secrets, and the writes that give them to `to`. Those that it leaves empty come from `from`. */
export async function sealScorer(
  env: Env,
  scope: Scope,
  { from, to }: { from: string; to: string },
  definition: EvaluatorDefinition,
): Promise<{ kept: EvaluatorDefinition; writes: Statement[] }> {
  const { id, config } = definition;
  const copying = async (): ReturnType<typeof copyInlineConnector> =>
    copyInlineConnector(env, scope, holderOf(from, id), holderOf(to, id), connectorOfScorer(config));
  const { kept, writes } = await under("config", copying());
  return { kept: { ...definition, config: withRequestOf(config, kept) }, writes };
}

interface Lists {
  evaluators?: Reference[];
  case_evaluators?: EvaluatorDefinition[];
}

export function listedIn(suite: Lists | null): Reference[] {
  return [...(suite?.evaluators ?? []), ...(suite?.case_evaluators ?? [])];
}

/** The same for all of a suite's. `kept` has only the lists that hold a scorer. */
export async function sealScorersOf(
  env: Env,
  scope: Scope,
  keepers: { from: string; to: string },
  suite: Lists,
): Promise<{ kept: Lists; writes: Statement[] }> {
  const kept: Record<string, Reference[]> = {};
  const writes: Statement[] = [];
  for (const list of ["evaluators", "case_evaluators"] as const) {
    for (const [index, reference] of (suite[list] ?? []).entries()) {
      if (!isScorer(reference)) continue;
      const sealed = await under(`${list}[${index}]`, sealScorer(env, scope, keepers, reference));
      kept[list] = (kept[list] ?? (suite[list] as Reference[])).with(index, sealed.kept);
      writes.push(...sealed.writes);
    }
  }
  return { kept, writes };
}

export function scorerDeletes(env: Env, scope: Scope, keeper: string): Statement {
  return secretDeletesUnder(database(env), scope, holderOf(keeper, ""));
}

export function savedScorerDelete(env: Env, scope: Scope, id: string): Statement {
  return inlineConnectorDelete(env, scope, holderOf(SAVED, id));
}

/** Reads the secrets once, for any number of concurrent calls. */
export async function openScorer(
  env: Env,
  scope: Scope,
  evaluator: FrozenEvaluator,
  signal?: AbortSignal,
): Promise<Scorer> {
  const reference = { owner: evaluator.secret_holder ?? "", definition: connectorOfScorer(evaluator.config) };
  return scorerOf(await compileConnector(env, scope, await freezeConnector(env, scope, reference)), signal);
}

/** With the secrets that `evaluator` holds, or else those of the saved one that has its id. */
export async function openUnsavedScorer(env: Env, scope: Scope, { id, config }: FrozenEvaluator): Promise<Scorer> {
  return scorerOf(await under("config", compileUnsaved(env, scope, holderOf(SAVED, id), connectorOfScorer(config))));
}

function scorerOf(sessions: Sessions, signal?: AbortSignal): Scorer {
  return async ({ input, variables }) => {
    const id = crypto.randomUUID();
    const conversation = { id, messages: [], previous: null };
    const outcome = await sessions.takeTurn({ input, variables, conversation, idempotencyKey: id, signal });
    if (outcome.kind === "answered") return { kind: "replied", body: outcome.answer.actual_output };
    // It has no polling, so nothing is ever pending.
    const { exchange: _, session: _session, ...fault } = outcome as typeof outcome & Fault;
    const message = fault.error.message.replace(/^(?:The endpoint |)/, (start) =>
      start ? "The scorer " : "The scorer failed: ",
    );
    return { ...fault, error: { code: fault.error.code, message } };
  };
}
