import type { Exchange } from "../../core/contracts/answer.ts";
import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import type { Captured, Conversation, SampleCall, TestResult } from "../../core/contracts/connector-test.ts";
import { AppError } from "../../core/errors.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { spendCalls } from "../identity/index.ts";
import type { CallOutcome, ConnectorSession } from "./calling/call.ts";
import { shortened } from "./kinds/http/outcome.ts";
import { withInspection } from "./last-tests.ts";
import { connectorWarnings } from "./present-connector.ts";

export interface Trial {
  result: TestResult;
  captured: Captured | null;
}

/** The endpoint works and its body can be read: only the answer's path is still to be found. */
const PATH_PROBLEMS = new Set(["no_match", "answer_path_missing"]);
/** However short the interval, so that one test makes a bounded number of requests. */
const SHORTEST_WAIT_MS = 100;

export function newConversation(): Conversation {
  return { id: crypto.randomUUID(), messages: [], previous: null };
}

/** One call through the code that runs use, with a job followed to its end. Nothing is retried. */
export async function runTrial(
  env: Env,
  scope: Scope,
  definition: ConnectorDefinition,
  session: ConnectorSession,
  sample: SampleCall,
  conversation: Conversation,
): Promise<Trial> {
  await spendCalls(env, scope, 1);
  const call = { ...sample, conversation, idempotencyKey: crypto.randomUUID() };
  const first = await session.send(call);
  let last: CallOutcome = first;
  while (first.kind === "pending" && (last.kind === "pending" || last.kind === "throttled")) {
    const waitMs = Math.min(last.wait_ms ?? first.wait_ms, first.job.deadline - Date.now());
    await scheduler.wait(Math.max(waitMs, SHORTEST_WAIT_MS));
    last = await session.poll(call, first.job);
  }

  const exchanges: Exchange[] = last === first ? [first.exchange] : [first.exchange, last.exchange];
  const error = "error" in last ? last.error : null;
  // The caller named it, so it is refused like any other id that this project does not have.
  if (error?.code === "document_missing") throw new AppError("not_found", error.code, error.message);
  const startedAt = Date.parse(first.exchange.started_at);
  const result: TestResult = {
    ok: !error || PATH_PROBLEMS.has(error.code),
    status: last.exchange.response?.status ?? null,
    latency_ms: Date.parse(last.exchange.started_at) + last.exchange.latency_ms - startedAt,
    tested_at: first.exchange.started_at,
    error,
    answer: last.kind === "answered" ? last.answer : null,
    exchanges: exchanges.map(shortened),
    raw_body: last.exchange.response?.body ?? null,
    inspection: null,
    skipped_fields: skippedFields(definition, sample),
    warnings: connectorWarnings(env, definition),
  };
  const inspected = await withInspection(result, definition.response);
  const warnings = [...result.warnings, ...(inspected.inspection?.warnings ?? [])];
  return { result: { ...inspected, warnings }, captured: last.kind === "answered" ? last.captured : null };
}

function skippedFields({ form }: ConnectorDefinition, { files }: SampleCall): string[] {
  const filled = Object.keys(files).filter((column) => files[column]?.length);
  return (form?.files ?? []).filter(({ column }) => !filled.includes(column)).map(({ name }) => name);
}
