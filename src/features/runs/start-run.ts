import type { Run, RunRequest } from "../../core/contracts/run.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { conflict, notFound, tooLarge } from "../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";
import { SCORING_REVISION } from "../../core/scoring/index.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { baselineToJudgeBy } from "../baselines/index.ts";
import { sealVariables } from "../connectors/index.ts";
import { suiteToRun } from "../suites/index.ts";
import { copySecrets, deleteOwnSecrets } from "./own-secrets.ts";
import { frozenBaseline, type Plan } from "./plan.ts";
import { prepareRun } from "./prepare-run.ts";
import { findByIdempotencyKey } from "./queries.ts";
import { ofLivingRun, runObject } from "./reach-run.ts";
import { chosenRelay, throughRelay } from "./run-relay.ts";

export type StartRequest = RunRequest & { idempotency_key?: string };

interface RunOrder extends Pick<Plan, "id" | "warnings" | "experiment"> {
  /** With its secrets, or with those left empty that are stored for it. */
  suite: SuiteDefinition & { id: string };
  request: Omit<StartRequest, "suite">;
  /** What its connector's secrets are stored under, if not the suite. */
  connectorHolder?: string;
  /** Says which of several orders was refused. */
  explain?(error: unknown): unknown;
}

/** With an idempotency key that the project has seen, it starts nothing and gives the first run. */
export async function startRun(env: Env, scope: Scope, actor: Actor, request: StartRequest): Promise<Run> {
  const earlier = await earlierRun(env, scope, actor, request);
  if (earlier) return earlier;
  const { suite, warnings } = await suiteToRun(env, scope, actor, request.suite, request.save);
  const [created] = await startRuns(env, scope, actor, [{ id: newId("run"), suite, request, warnings }]);
  const run = created ?? (await earlierRun(env, scope, actor, request));
  if (!run) throw notFound("project");
  return run;
}

/** If one of them is refused, none starts. */
export async function startRuns(
  env: Env,
  scope: Scope,
  actor: Actor,
  orders: RunOrder[],
): Promise<(Run | undefined)[]> {
  const runs: (Run | undefined)[] = [];
  try {
    const plans: Plan[] = [];
    for (const order of orders) {
      plans.push(
        await planRun(env, scope, actor, order).catch((error) => Promise.reject(order.explain?.(error) ?? error)),
      );
    }
    for (const plan of plans) runs.push(await createRun(env, plan));
    return runs;
  } finally {
    for (const [index, { id }] of orders.entries()) if (!runs[index]) await deleteOwnSecrets(env, scope, id);
  }
}

async function planRun(env: Env, scope: Scope, actor: Actor, order: RunOrder): Promise<Plan> {
  const { id, request, warnings, experiment, connectorHolder } = order;
  const relay = request.relay === undefined ? undefined : await chosenRelay(env, scope, actor, request.relay);
  const given = relay ? throughRelay(order.suite, relay) : order.suite;
  const suite = await copySecrets(env, scope, id, given, connectorHolder);
  const { parts } = await prepareRun(env, scope, suite, request, id);
  const setting = { connector: parts.connector.definition, stored: suite.variables };
  return newPlan(id, actor, {
    ...parts,
    scope,
    suite: { id: suite.id, name: suite.name },
    gate: suite.gate,
    baseline: frozenBaseline(await baselineToJudgeBy(env, scope, suite.id, request.baseline)),
    experiment,
    relay,
    concurrency: suite.concurrency,
    repeats: suite.repeats,
    defaults: await sealVariables(env, scope, suite.variables ?? {}, setting),
    variables: await sealVariables(env, scope, request.variables ?? {}, setting),
    labels: request.labels ?? {},
    warnings: [...warnings, ...parts.warnings],
    idempotencyKey: request.idempotency_key ?? null,
  });
}

export function newPlan(id: string, actor: Actor, parts: Omit<Plan, "id" | "seed" | "startedBy" | "createdAt">): Plan {
  const startedBy = { type: actor.type, name: actor.name };
  const createdAt = new Date().toISOString();
  return { ...parts, id, seed: crypto.randomUUID(), scoringRevision: SCORING_REVISION, startedBy, createdAt };
}

/** Gives nothing if another request has taken the idempotency key meanwhile, or the project is being deleted. */
export function createRun(env: Env, plan: Plan): Promise<Run | undefined> {
  if (Buffer.byteLength(JSON.stringify(plan)) > LIMITS.planBytes) {
    const limit = formatMegabytes(LIMITS.planBytes);
    throw tooLarge(
      "run_too_large",
      `This run's connector, evaluators, variables and selection are over ${limit} together.`,
    );
  }
  return runObject(env, plan.scope, plan.id).create(plan);
}

async function earlierRun(
  env: Env,
  scope: Scope,
  actor: Actor,
  { suite, idempotency_key: key }: StartRequest,
): Promise<Run | null> {
  const id = key === undefined ? null : await findByIdempotencyKey(database(env), scope, key);
  if (id === null) return null;
  const run = await ofLivingRun(runObject(env, scope, id).view());
  // A delivery that comes again is the same one, even if its trigger now names another suite.
  if (actor.type === "trigger") return run;
  if ([run.suite.id, run.suite.name].includes(typeof suite === "string" ? suite : suite.name)) return run;
  throw conflict("idempotency_key_reused", "This Idempotency-Key has started a run of another suite. Use a new one.");
}
