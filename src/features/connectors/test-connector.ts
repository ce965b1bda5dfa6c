import type { SampleCall, TestResult, UnsavedTest } from "../../core/contracts/connector-test.ts";
import { withoutSecrets } from "../../core/request/secret-slots.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { compileConnector, compileDefinition } from "./compile-connector.ts";
import { freezeSaved } from "./freeze-connector.ts";
import { keepTest } from "./last-tests.ts";
import { findConnector } from "./queries.ts";
import { completeDefinition, destinationsOf, secretOwner } from "./secrets.ts";
import { runTrial } from "./trial.ts";

export async function testSavedConnector(
  env: Env,
  scope: Scope,
  nameOrId: string,
  sample: SampleCall,
): Promise<TestResult> {
  const saved = await findConnector(database(env), scope, nameOrId);
  const sessions = await compileConnector(env, scope, freezeSaved(saved), { trial: true });
  const { result } = await runTrial(env, scope, saved.definition, sessions, sample);
  await keepTest(env, scope, saved, result);
  return result;
}

export async function testUnsavedConnector(env: Env, scope: Scope, test: UnsavedTest): Promise<TestResult> {
  const { connector, connector_id, ...sample } = test;
  const saved = connector_id ? await findConnector(database(env), scope, connector_id) : null;
  const complete = await completeDefinition(env, scope, saved && secretOwner(saved.id), connector);
  const sessions = await compileDefinition(env, scope, complete, destinationsOf(complete), { trial: true });
  const { result } = await runTrial(env, scope, withoutSecrets(complete), sessions, sample);
  return result;
}
