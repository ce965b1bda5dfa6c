import type { Exchange } from "../../../../core/contracts/answer.ts";
import type { Case } from "../../../../core/contracts/case.ts";
import { evaluatorsFor } from "../../../../core/scoring/index.ts";
import type { CallOutcome, ConnectorCall, Job } from "../../../connectors/index.ts";
import { unpackedLength } from "../../storage/packed.ts";
import { EVIDENCE, type Reply, SEARCHED_LENGTH } from "../../storage/records.ts";
import type { Outcome, Work } from "../scheduler/work.ts";
import type { StepResult, Task } from "../task.ts";
import { hasMoreTurns, nextInput, withTurn } from "./conversation.ts";
import { keepScores } from "./keep-scores.ts";
import { scoresAtHand, stillUnscored } from "./score-answer.ts";
import type { Workbench } from "./workbench.ts";

/** One request to the endpoint. A last answer is given the scores that need no judge, which saves a round trip. */
export async function askEndpoint(workbench: Workbench, task: Task): Promise<StepResult> {
  const { work } = task;
  const item: Case = JSON.parse(task.case);
  const earlier = await workbench.unpack(task.reply);
  const session = await workbench.connector();
  const call = callFor(workbench, work, item, earlier);
  const outcome = await (work.phase === "poll" ? session.poll(call, work.job as Job) : session.send(call));
  const onWire = { name: exchangeName(work, outcome), body: await workbench.pack<Exchange>(outcome.exchange) };
  if (outcome.kind !== "answered") return { outcome: withoutAnswer(outcome), changes: { evidence: [onWire] } };

  const reply = withTurn(item, earlier, outcome.answer, outcome.captured);
  const changes = { reply: await workbench.pack(reply), evidence: [onWire] };
  const answered = { kind: "answered", replyLength: unpackedLength(changes.reply) } as const;
  if (hasMoreTurns(item, reply)) return { outcome: { ...answered, unscored: null }, changes };

  const { answer, transcript } = reply;
  const evaluators = evaluatorsFor(workbench.plan.evaluators, item);
  const atHand = scoresAtHand(evaluators, { case: item, answer, transcript });
  const { scores, evidence } = await keepScores(workbench, atHand);
  const summary = {
    output: answer.actual_output.slice(0, SEARCHED_LENGTH),
    latency_ms: answer.latency_ms,
    tokens: answer.token_usage?.total_tokens ?? null,
    cost_usd: answer.cost_usd,
  };
  return {
    outcome: { ...answered, unscored: stillUnscored(evaluators, atHand) },
    changes: { ...changes, summary, scores, evidence: [onWire, ...evidence] },
  };
}

function callFor({ plan, signal }: Workbench, work: Work, item: Case, earlier: Reply | null): ConnectorCall {
  // Derived rather than stored, so that a crash before any write still repeats them.
  const id = plan.seed.slice(0, -12) + work.id.toString(16).padStart(12, "0");
  const { content_hash: _hash, input: _input, variables, files, ...knownColumns } = item;
  return {
    input: nextInput(item, earlier),
    variables: { ...plan.defaults, ...knownColumns, ...variables, ...plan.variables } as ConnectorCall["variables"],
    files,
    conversation: { id, messages: earlier?.transcript ?? [], previous: earlier?.previous ?? null },
    idempotencyKey: `${id}-${work.key}`,
    signal,
  };
}

/** Status requests and refused calls can go on for long, so each replaces the one before. */
function exchangeName(work: Work, outcome: CallOutcome): string {
  if (work.phase === "poll") return `${EVIDENCE.exchange}${work.sent - 1}:status`;
  return EVIDENCE.exchange + (outcome.kind === "throttled" ? "throttled" : work.sent);
}

function withoutAnswer(outcome: Exclude<CallOutcome, { kind: "answered" }>): Outcome {
  switch (outcome.kind) {
    case "pending":
      return { kind: "pending", job: outcome.job, waitMs: outcome.wait_ms };
    case "throttled":
      return { kind: "throttled", error: outcome.error, waitMs: outcome.wait_ms };
    case "exhausted":
      return { kind: "exhausted", error: outcome.error };
    case "failed": {
      const { error, retryable, replied, exchange } = outcome;
      const signature = `${error.code}:${exchange.response?.status}`;
      return { kind: "failed", fault: { lane: "endpoint", signature, error }, retryable, replied, evaluators: [] };
    }
  }
}
