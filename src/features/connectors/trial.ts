import type { Exchange } from "../../core/contracts/answer.ts";
import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import type { Captured, Conversation, SampleCall, TestResult } from "../../core/contracts/connector-test.ts";
import { AppError } from "../../core/errors.ts";
import { asText } from "../../core/json.ts";
import { mappingFor } from "../../core/protocols/kinds.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { spendCalls } from "../identity/index.ts";
import type { CallOutcome, ConnectorCall } from "./calling/call.ts";
import { shortened } from "./calling/outcome.ts";
import type { Sessions } from "./calling/sessions.ts";
import { withInspection } from "./last-tests.ts";
import { connectorWarnings } from "./present-connector.ts";

export interface Trial {
  result: TestResult;
  captured: Captured | null;
}

/** For a job, `last` is its last status request. */
interface TakenTurn {
  first: CallOutcome;
  last: CallOutcome;
}

/** The endpoint works and its body can be read: only the answer's path is still to be found. */
const PATH_PROBLEMS = new Set(["no_match", "answer_path_missing"]);
/** However short the interval, so that one test makes a bounded number of requests. */
const SHORTEST_WAIT_MS = 100;

export function newConversation(): Conversation {
  return { id: crypto.randomUUID(), messages: [], previous: null };
}

/** One turn through the code that runs use. Nothing is retried. Without a `chat` to go on with, it is the only turn. */
export async function runTrial(
  env: Env,
  scope: Scope,
  definition: ConnectorDefinition,
  sessions: Sessions,
  sample: SampleCall,
  chat?: Conversation,
): Promise<Trial> {
  const conversation = chat ?? newConversation();
  // A connection ends with the request that opened it, so a chat that needs one is replayed from its first turn.
  const replayed = sessions.isLost(conversation, null) ? conversation.messages.length / 2 : 0;
  await spendCalls(env, scope, replayed + 1);
  const call = { ...sample, conversation, idempotencyKey: crypto.randomUUID() };
  const { first, last } = await takeTurns(sessions, call, replayed).finally(() => sessions.disconnect());
  const closing =
    !chat && last.kind === "answered"
      ? await sessions.end({ ...call, conversation: { ...conversation, previous: last.captured } })
      : [];

  const ofTurn = last === first ? [first.exchange] : [first.exchange, last.exchange];
  const exchanges: Exchange[] = [...(first.stepExchanges ?? []), ...ofTurn, ...closing];
  const error = "error" in last ? last.error : null;
  // The caller named it, so it is refused like any other id that this project does not have.
  if (error?.code === "document_missing") throw new AppError("not_found", error.code, error.message);
  const startedAt = Date.parse(first.exchange.started_at);
  const result: TestResult = {
    ok: !error || PATH_PROBLEMS.has(error.code),
    status: last.exchange.response?.status ?? null,
    latency_ms: Date.parse(last.exchange.started_at) + last.exchange.latency_ms - startedAt,
    tested_at: first.exchange.started_at,
    input: asText(sample.input),
    error,
    answer: last.kind === "answered" ? last.answer : null,
    exchanges: exchanges.map(shortened),
    raw_body: last.exchange.response?.body ?? null,
    inspection: null,
    skipped_fields: skippedFields(definition, sample),
    warnings: [...connectorWarnings(env, definition), ...closing.flatMap(({ error }) => error?.message ?? [])],
  };
  const inspected = await withInspection(result, mappingFor(definition, definition.response));
  const warnings = [...result.warnings, ...(inspected.inspection?.warnings ?? [])];
  return { result: { ...inspected, warnings }, captured: last.kind === "answered" ? last.captured : null };
}

/** Takes the conversation's `replayed` turns again, and then the call's own. It stops at one that gets no answer. */
async function takeTurns(sessions: Sessions, call: ConnectorCall, replayed: number): Promise<TakenTurn> {
  const { id, messages } = call.conversation;
  let previous = replayed > 0 ? null : call.conversation.previous;
  for (let said = messages.length - 2 * replayed; ; said += 2) {
    const input = messages[said]?.content ?? call.input;
    const conversation = { id, messages: messages.slice(0, said), previous };
    const taken = await followTurn(sessions, { ...call, input, conversation, idempotencyKey: crypto.randomUUID() });
    if (said >= messages.length || taken.last.kind !== "answered") return taken;
    previous = taken.last.captured;
  }
}

async function followTurn(sessions: Sessions, call: ConnectorCall): Promise<TakenTurn> {
  const first = await sessions.takeTurn(call);
  let last: CallOutcome = first;
  if (first.kind !== "pending") return { first, last };
  for (let { job } = first; last.kind === "pending" || last.kind === "throttled"; ) {
    if (last.kind === "pending") job = last.job;
    const waitMs = Math.min(last.wait_ms ?? first.wait_ms, job.deadline - Date.now());
    await scheduler.wait(Math.max(waitMs, SHORTEST_WAIT_MS));
    last = await sessions.takeTurn(call, job);
  }
  return { first, last };
}

function skippedFields({ form }: ConnectorDefinition, { files }: SampleCall): string[] {
  const filled = Object.keys(files).filter((column) => files[column]?.length);
  return (form?.files ?? []).filter(({ column }) => !filled.includes(column)).map(({ name }) => name);
}
