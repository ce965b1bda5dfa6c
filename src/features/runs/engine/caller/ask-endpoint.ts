import type { Exchange } from "../../../../core/contracts/answer.ts";
import type { Case } from "../../../../core/contracts/case.ts";
import { isSealed } from "../../../../core/credentials/in-variables.ts";
import { hostVariables } from "../../../../core/request/origins.ts";
import type { Outcome, Step } from "../../../../core/scheduler/step.ts";
import { evaluatorsFor } from "../../../../core/scoring/index.ts";
import { traceIdIn } from "../../../../core/traces/trace-id.ts";
import type { BodyClaim } from "../../../../platform/outbound/body-budget.ts";
import type { ConnectorCall, Job, TurnOutcome } from "../../../connectors/index.ts";
import { type Progress, stepFor, toScoring } from "../../model/progress.ts";
import { type AnswerRecord, ATTACHMENT, type Attachment, type Task } from "../../model/records.ts";
import { unpackedLength } from "../../storage/packed.ts";
import { withoutHistory } from "../../storage/quoted-history.ts";
import { hasMoreTurns, nextMessage, withTurn } from "./conversation.ts";
import { takeLastAnswer } from "./last-answer.ts";
import type { StepResult } from "./messages.ts";
import { awaitingTrace } from "./read-traces.ts";
import type { StepContext } from "./step-context.ts";

/** One turn, or one status request. A last answer is given the scores that need no judge, which saves a round trip. */
export async function askEndpoint(context: StepContext, task: Task, claim: BodyClaim): Promise<StepResult> {
  const item: Case = JSON.parse(task.case);
  const sessions = await context.sessions();
  let before = task.progress;
  let earlier = before.startsOver ? null : await context.unpack(task.reply);
  if (item.simulated_user && nextMessage(item, earlier, before.user) === undefined) {
    return { outcome: { kind: "advanced", next: toUser(context, item, before), local: true }, changes: null };
  }
  let call = callFor(context, task.id, before, item, earlier);
  if (sessions.isLost(call.conversation, before.job as Job | null)) {
    [before, earlier] = [{ ...before, phase: "send", job: null, startsOver: true }, null];
    call = callFor(context, task.id, before, item, earlier);
  }

  const outcome = await sessions.takeTurn({ ...call, claim }, before.job as Job | null);
  const progress = afterTurn(before, outcome);
  const readsTrace = context.plan.connector.definition.response.from_trace;
  if (readsTrace && before.phase === "send") progress.trace = traceIdIn(outcome.exchange);
  if (before.phase === "poll" && outcome.kind === "pending")
    return { outcome: withoutAnswer(progress, outcome), changes: null };
  // A conversation with a session may start again, and replace the transcript.
  const exchange = withoutHistory(outcome.exchange, outcome.session === "stateless" ? call.conversation.messages : []);
  const onWire = { name: exchangeName(before, outcome), body: await context.pack(exchange, { deflate: true }) };
  const exchanges = [...(await stepAttachments(context, outcome.stepExchanges)), onWire];
  if (outcome.kind !== "answered")
    return { outcome: withoutAnswer(progress, outcome), changes: { attachments: exchanges } };

  const turn = withTurn(item, earlier, outcome.answer, outcome.captured, before.user);
  const reply = readsTrace ? awaitingTrace(turn, earlier, progress) : turn;
  const changes = { reply: await context.pack(reply), attachments: exchanges };
  const replyLength = unpackedLength(changes.reply);
  const received = Math.max(replyLength, claim.bytes);
  const advanced = { kind: "advanced", received, carries: task.case.length + replyLength } as const;
  const answered: Progress = { ...progress, phase: "send", job: null, key: progress.key + 1, startsOver: undefined };
  if (item.simulated_user) return { outcome: { ...advanced, next: toUser(context, item, answered) }, changes };
  if (hasMoreTurns(item, reply)) return { outcome: { ...advanced, next: stepFor(answered) }, changes };

  const closing = await sessions.end({ ...call, conversation: { ...call.conversation, previous: outcome.captured } });
  exchanges.push(...(await stepAttachments(context, closing)));
  const { next, attachments, ...scored } = await takeLastAnswer(context, item, reply, advanced.carries);
  return {
    outcome: { ...advanced, next: next(answered) },
    changes: { ...changes, ...scored, attachments: [...exchanges, ...attachments] },
  };
}

/** The evaluators wait from here, so that they are what errors if the user cannot be played. */
function toUser({ plan }: StepContext, item: Case, progress: Progress): Step<Progress> {
  const unscored = evaluatorsFor(plan.evaluators, item, plan.checks).map(({ id }) => id);
  return stepFor({ ...progress, phase: "simulate", unscored, user: { opening: progress.user?.opening } });
}

/** A conversation that starts again replaces them. */
export async function stepAttachments(context: StepContext, exchanges: Exchange[] = []): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  for (const exchange of exchanges) {
    attachments.push({ name: `${ATTACHMENT.exchange}${exchange.step}`, body: await context.pack(exchange) });
  }
  return attachments;
}

export function callFor(
  { plan, signal }: StepContext,
  result: number,
  { key, restarts = 0, user }: Progress,
  item: Case,
  earlier: AnswerRecord | null,
): ConnectorCall {
  // Derived rather than stored, so that a crash before any write still repeats them.
  const id = plan.seed.slice(0, -12) + restarts.toString(16).padStart(4, "0") + result.toString(16).padStart(8, "0");
  const { content_hash: _hash, input: _input, variables, files, ...knownColumns } = item;
  const given = { ...knownColumns, ...variables, ...plan.variables };
  const isHostGiven = hostVariables(plan.connector.definition).some((name) => name in given);
  const isStored = (name: string): boolean => isSealed(plan.defaults[name]) && !(name in given);
  return {
    input: nextMessage(item, earlier, user) ?? item.input,
    variables: { ...plan.defaults, ...given } as ConnectorCall["variables"],
    guardedVariables: isHostGiven ? Object.keys(plan.defaults).filter(isStored) : [],
    files,
    conversation: { id, messages: earlier?.transcript ?? [], previous: earlier?.previous ?? null },
    idempotencyKey: `${id}-${key}`,
    signal,
  };
}

function afterTurn(before: Progress, { session }: TurnOutcome): Progress {
  const progress = before.phase === "send" ? { ...before, sent: before.sent + 1 } : before;
  if (session !== "closed") return { ...progress, session: session === "stateless" ? undefined : session };
  const restarts = (progress.restarts ?? 0) + 1;
  return { ...progress, phase: "send", job: null, session: undefined, restarts, startsOver: true };
}

/** Status requests and refused calls can go on for long, so each replaces the one before. */
function exchangeName({ phase, sent }: Progress, { kind }: TurnOutcome): string {
  if (phase === "poll") return `${ATTACHMENT.exchange}${sent - 1}:status`;
  return ATTACHMENT.exchange + (kind === "throttled" || kind === "unavailable" ? "throttled" : sent);
}

function withoutAnswer(progress: Progress, outcome: Exclude<TurnOutcome, { kind: "answered" }>): Outcome<Progress> {
  if (outcome.kind === "pending") {
    return {
      kind: "advanced",
      next: stepFor({ ...progress, phase: "poll", job: outcome.job }),
      waitMs: outcome.wait_ms,
    };
  }
  const { error } = outcome;
  const isPoll = progress.phase === "poll";
  const withNewKey = { ...progress, key: progress.key + 1 };
  const refused = isPoll ? progress : withNewKey;
  switch (outcome.kind) {
    case "throttled":
      return {
        kind: "throttled",
        error,
        waitMs: outcome.wait_ms,
        retry: stepFor(refused),
        next: toScoring(refused, []),
      };
    case "exhausted":
      return { kind: "exhausted", error, retry: stepFor(refused) };
    case "unavailable":
      return { kind: "unavailable", error, retry: stepFor(progress) };
    case "failed": {
      const status = outcome.exchange.response?.status;
      // With no reply the endpoint may have acted, and the same key lets it see that. A job's id was a reply.
      const failed = outcome.replied || isPoll ? withNewKey : progress;
      return {
        kind: "failed",
        fault: { lane: "endpoint", signature: `${error.code}:${status}`, error },
        retryable: outcome.retryable,
        saysDown: status === 503,
        retry: stepFor({ ...failed, phase: "send", job: null }),
        next: toScoring(failed, []),
      };
    }
  }
}
