import type { Failure } from "../../core/contracts/common.ts";
import type { JudgeDefinition, JudgeQuestion, JudgeReply, JudgeTest } from "../../core/contracts/judge.ts";
import { splitJson } from "../../core/scoring/judging/reply-json.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { spendCalls } from "../identity/index.ts";
import { ask } from "./calling/ask.ts";
import { embed } from "./calling/embed.ts";
import { openSession, type Session } from "./calling/session.ts";
import { completeJudge } from "./keys.ts";
import type { OptionalParameter } from "./providers/provider.ts";
import { findJudge, recordTest } from "./queries.ts";

const MAX_TEST_SECONDS = 60;

const QUESTION: JudgeQuestion = {
  system: "You check statements for accuracy.",
  prompt: "Is it correct that a week has seven days? Give a short reason, then your verdict.",
  schema: {
    type: "object",
    properties: { reason: { type: "string" }, correct: { type: "boolean" } },
    required: ["reason", "correct"],
    additionalProperties: false,
  },
  logprobs: true,
};

const REFUSAL_WARNINGS: Partial<Record<OptionalParameter, string>> = {
  structured_output: "The server refuses structured output, so JSON is asked for in the prompt.",
  logprobs: "The model refuses log-probabilities, so g_eval uses its plain rating.",
  temperature: "The model refuses temperature, so it is left out.",
  reasoning_effort: "The model refuses reasoning_effort, so it is left out.",
};

const UNFINISHED: Record<JudgeReply["finish"], Failure | null> = {
  stop: null,
  length: {
    code: "judge_reply_cut_off",
    message: "The reply was cut off at the token limit. Raise max_output_tokens.",
  },
  refused: { code: "judge_refused", message: "The model declined to answer a harmless question." },
};

export async function testSavedJudge(env: Env, scope: Scope, nameOrId: string): Promise<JudgeTest> {
  const db = database(env);
  const saved = await findJudge(db, scope, nameOrId);
  const test = await testDefinition(env, scope, saved.settings, saved.id);
  await recordTest(db, scope, saved, test);
  return test;
}

export async function testUnsavedJudge(
  env: Env,
  scope: Scope,
  definition: JudgeDefinition,
  nameOrId?: string,
): Promise<JudgeTest> {
  const saved = nameOrId ? await findJudge(database(env), scope, nameOrId) : null;
  return testDefinition(env, scope, definition, saved?.id ?? null);
}

/** The calls of a run, but never cached and never retried. */
async function testDefinition(
  env: Env,
  scope: Scope,
  definition: JudgeDefinition,
  keyHolder: string | null,
): Promise<JudgeTest> {
  const complete = await completeJudge(env, scope, keyHolder, definition);
  await spendCalls(env, scope, definition.embedding_model ? 2 : 1);
  const timeout_seconds = Math.min(definition.timeout_seconds, MAX_TEST_SECONDS);
  const session = await openSession(env, scope, { ...complete, timeout_seconds });

  const started = Date.now();
  const reply = await ask(session, QUESTION);
  const timing = { latency_ms: Date.now() - started, tested_at: new Date(started).toISOString() };
  if (reply.kind !== "replied") {
    return { ok: false, error: reply.error, warnings: [], call: null, embedding_dimensions: null, ...timing };
  }
  const embedding = definition.embedding_model ? await embed(session, ["A week has seven days."]) : null;
  const error = UNFINISHED[reply.finish] ?? (embedding && embedding.kind !== "embedded" ? embedding.error : null);
  const embedding_dimensions = embedding?.kind === "embedded" ? (embedding.vectors[0]?.length ?? null) : null;
  return { ok: !error, error, warnings: warningsOf(session, reply), call: reply.call, embedding_dimensions, ...timing };
}

function warningsOf(session: Session, { text, finish, call }: JudgeReply): string[] {
  const warnings = [...session.refused].flatMap((parameter) => REFUSAL_WARNINGS[parameter] ?? []);
  warnings.push(...session.warnings);
  if (finish === "stop" && !splitJson(text).objects.some((object) => "correct" in object)) {
    warnings.push("The reply is not the JSON that was asked for. Built-in metrics may be unable to read this model.");
  }
  if (call.token_usage && call.cost_usd === null) {
    warnings.push(`The project has no price for ${call.model}, so its cost is not shown.`);
  }
  return warnings;
}
