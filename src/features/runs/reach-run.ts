import { notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import type { RunObject } from "./engine/run-object.ts";
import { runExists } from "./queries.ts";

type Methods = Omit<RunObject, keyof DurableObject | typeof Rpc.__DURABLE_OBJECT_BRAND>;

/** The platform's own stub type gives up on recursive JSON. */
export type RunStub = Pick<Fetcher, "fetch"> & {
  [Name in keyof Methods]: Methods[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

/** The project is a part of the object's name, so no id leads to another tenant's run. */
export function runObject(env: Env, scope: Scope, id: string): RunStub {
  return env.RUNS.getByName(`${scope.projectId}:${id}`) as unknown as RunStub;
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
