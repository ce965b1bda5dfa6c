import { notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { type Stub, stubOf } from "../../platform/stub.ts";
import { runExists } from "./queries.ts";

/** Taken from the binding, since runs call each other and importing the class would make a circle. */
type RunObject = Env["RUNS"] extends DurableObjectNamespace<infer Class> ? Class : never;
export type RunStub = Stub<RunObject>;

/** The project is a part of the object's name, so no id leads to another tenant's run. */
export function runObject(env: Env, scope: Scope, id: string): RunStub {
  return stubOf(env.RUNS, `${scope.projectId}:${id}`, { locationHint: env.RUN_LOCATION });
}

/** For an id that a request gave. D1 is asked first, since calling an object is what creates it. */
export async function reachRun(env: Env, scope: Scope, id: string): Promise<RunStub> {
  if (!(await runExists(database(env), scope, id))) throw notFound("run");
  return runObject(env, scope, id);
}

/** The object's answer, unless the run has been deleted meanwhile. */
export async function ofLivingRun<Value>(answer: Promise<Value | undefined>): Promise<Value> {
  const value = await answer;
  if (value === undefined) throw notFound("run");
  return value;
}
