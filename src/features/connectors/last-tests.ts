import type { ResponseMapping } from "../../core/contracts/connector.ts";
import type { Inspection, LastTests, TestResult } from "../../core/contracts/connector-test.ts";
import type { Scrubber } from "../../core/credentials/scrub.ts";
import { conflict } from "../../core/errors.ts";
import { mappingFor, type ReadMapping } from "../../core/protocols/kinds.ts";
import { inspectResponse } from "../../core/response/inspect.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { maskFile } from "../../platform/files.ts";
import { projectPrefix, type Scope } from "../../platform/scope.ts";
import { recordStoredBytes } from "../identity/index.ts";
import { type ConnectorRow, findConnector, recordTest } from "./queries.ts";

/** Bodies can be larger than a row. The last test is whichever of the two the row's summary points to. */
type Kind = "passed" | "failed";

function keyOf(scope: Scope, id: string, kind: Kind): string {
  return `${projectPrefix(scope)}connectors/${id}/last-${kind}.json`;
}

export async function keepTest(env: Env, scope: Scope, tested: ConnectorRow, result: TestResult): Promise<void> {
  const { ok, status, latency_ms, error, tested_at } = result;
  const kind = ok ? "passed" : "failed";
  const stored = await env.FILES.put(keyOf(scope, tested.id, kind), JSON.stringify({ ...result, inspection: null }));
  await recordStoredBytes(env, scope, `${tested.id}:${kind}`, stored?.size ?? 0);
  const stillExists = await recordTest(database(env), scope, tested, {
    ok,
    status,
    latency_ms,
    code: error?.code ?? null,
    tested_at,
  });
  if (!stillExists) await deleteTests(env, scope, tested.id);
}

export async function maskTests(env: Env, scope: Scope, id: string, scrubber: Scrubber): Promise<void> {
  for (const kind of ["passed", "failed"] as const) await maskFile(env, keyOf(scope, id, kind), scrubber);
}

export async function deleteTests(env: Env, scope: Scope, id: string): Promise<void> {
  for (const kind of ["passed", "failed"] as const) {
    await env.FILES.delete(keyOf(scope, id, kind));
    await recordStoredBytes(env, scope, `${id}:${kind}`, 0);
  }
}

export async function readLastTests(env: Env, scope: Scope, nameOrId: string): Promise<LastTests> {
  const { id, definition, lastTest, testedRevision, revision } = await findConnector(database(env), scope, nameOrId);
  const mapping = mappingFor(definition, definition.response);
  const last_good = await readTest(env, scope, id, "passed", mapping);
  const last_test = lastTest?.ok ? last_good : await readTest(env, scope, id, "failed", mapping);
  return { last_test, last_good, last_good_is_current: lastTest?.ok === true && testedRevision === revision };
}

export async function previewMapping(
  env: Env,
  scope: Scope,
  nameOrId: string,
  mapping: ResponseMapping,
): Promise<Inspection> {
  const { id, lastTest, definition } = await findConnector(database(env), scope, nameOrId);
  // A test that failed only for its format has the body that the next format is tried on.
  const wasUnreadable = lastTest?.code?.startsWith("response_not_");
  const test = await readTest(env, scope, id, wasUnreadable ? "failed" : "passed", mappingFor(definition, mapping));
  if (!test?.inspection)
    throw conflict("no_response_yet", "This connector has no response to try paths on. Run a test first.");
  return test.inspection;
}

async function readTest(
  env: Env,
  scope: Scope,
  id: string,
  kind: Kind,
  mapping: ReadMapping,
): Promise<TestResult | null> {
  const stored = await env.FILES.get(keyOf(scope, id, kind));
  return stored && withInspection(await stored.json<TestResult>(), mapping);
}

/** The body of an HTTP error is not what paths will read, so it is not inspected. */
export async function withInspection(result: TestResult, mapping: ReadMapping): Promise<TestResult> {
  const { raw_body, status } = result;
  if (raw_body === null || status === null || status >= 300) return result;
  return { ...result, inspection: await inspectResponse(mapping, raw_body, result.input) };
}
