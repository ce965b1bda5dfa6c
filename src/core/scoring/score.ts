import type { Failure } from "../contracts/common.ts";
import type { FrozenEvaluator, Need } from "../contracts/evaluator.ts";
import type { Judge, JudgeReply } from "../contracts/judge.ts";
import type { JudgeCall, ResultStatus, Score } from "../contracts/score.ts";
import { messageOf } from "../errors.ts";
import type { Fault } from "../response/classify-status.ts";
import { subjectOfTurn } from "./checks/turns.ts";
import type { CheckedEvaluator } from "./definition.ts";
import { consult, type Interrupted, readReply, tooLongToJudge } from "./judging/consult.ts";
import {
  type Evaluation,
  errored,
  type Inquiries,
  type Measurement,
  type Metric,
  type ScorerRequest,
  skipped,
} from "./metric.ts";
import { FIELD_FIX, fieldText } from "./named-fields.ts";
import { expectedFieldOf, withExpected } from "./own-expected.ts";
import { COLUMN_FIX, filledFor } from "./placeholders.ts";
import { METRICS } from "./registry.ts";
import { materialOf, NEEDS, type Subject } from "./subject.ts";

export type Judgement = { kind: "scored"; score: Score } | Interrupted;

/** Whether scoring asks a judge. Extracting the final answer beforehand is a step of its own: see `usesPass2`. */
export function needsJudge(evaluator: Pick<FrozenEvaluator, "type">): boolean {
  return judgeKindOf(evaluator) !== undefined;
}

export function judgeKindOf(evaluator: Pick<FrozenEvaluator, "type">): Metric["judge"] {
  return METRICS[evaluator.type].judge;
}

export function judgeCallsOf({ type }: Pick<FrozenEvaluator, "type">): number {
  return METRICS[type].judge ? (METRICS[type].calls ?? 1) : 0;
}

export function usesPass2(evaluator: Pick<FrozenEvaluator, "uses_pass2">): boolean {
  return evaluator.uses_pass2;
}

export function needsOf(evaluator: CheckedEvaluator): Need[] {
  const metric = METRICS[evaluator.type];
  const needs = metric.needsFor?.(evaluator) ?? metric.needs ?? [];
  return evaluator.expected ? needs.filter((need) => need !== expectedFieldOf(evaluator.type)) : needs;
}

export function fieldsOf(evaluator: CheckedEvaluator): string[] {
  return METRICS[evaluator.type].fieldsFor?.(evaluator) ?? [];
}

/** The score of an evaluator whose inputs are not all there. Knowing it first saves extracting a final answer. */
export function scoreIfSkipped(evaluator: FrozenEvaluator, subject: Subject): Score | null {
  const bound = guarded(() => bind(evaluator, subject));
  return "kind" in bound ? toScore(evaluator, bound) : null;
}

/** Never throws. */
export function scoreLocally(evaluator: FrozenEvaluator, subject: Subject): Score {
  return toScore(evaluator, withoutCall(evaluate(evaluator, subject)));
}

function withoutCall(step: Evaluation): Measurement {
  if (step.kind === "scorer") return errored("scorer_required", "Only a run or a trial calls an http evaluator.");
  const asks = step.kind === "inquiry" || step.kind === "embedding";
  return asks ? errored("judge_required", "This evaluator needs a judge.") : step;
}

export type Scorer = (request: ScorerRequest) => Promise<{ kind: "replied"; body: string } | Fault>;

export function callsScorer({ type }: Pick<FrozenEvaluator, "type">): boolean {
  return type === "http";
}

/** A fault of the scorer is handed back, as a judge's is. */
export async function scoreWithScorer(
  evaluator: FrozenEvaluator,
  subject: Subject,
  scorer: Scorer,
): Promise<{ kind: "scored"; score: Score } | Fault> {
  const step = evaluate(evaluator, subject);
  if (step.kind !== "scorer") return { kind: "scored", score: toScore(evaluator, withoutCall(step)) };
  const reply = await scorer(step);
  return reply.kind === "replied"
    ? {
        kind: "scored",
        score: toScore(
          evaluator,
          guarded(() => step.read(reply.body)),
        ),
      }
    : reply;
}

/** Scores with any evaluator. A fault of the judge is handed back, for the caller to retry or to make an error of. */
export async function scoreWithJudge(evaluator: FrozenEvaluator, subject: Subject, judge: Judge): Promise<Judgement> {
  const scored = (measurement: Measurement, calls: JudgeCall[] = []): Judgement => ({
    kind: "scored",
    score: { ...toScore(evaluator, measurement), ...(calls.length > 0 && { judge_calls: calls }) },
  });
  let step = evaluate(evaluator, subject);
  const calls: JudgeCall[] = [];
  while (step.kind === "inquiry") {
    const inquiry: Inquiries = step;
    const outcome = await consult(judge, { ...inquiry, read: (reply) => guarded(() => inquiry.read(reply)) });
    if (outcome.kind !== "read")
      return calls.length > 0 ? { ...outcome, judge_calls: [...calls, ...(outcome.judge_calls ?? [])] } : outcome;
    calls.push(...outcome.calls);
    step = outcome.reading;
  }
  if (step.kind !== "embedding") return scored(withoutCall(step), calls);
  const tooLong = tooLongToJudge(step.texts.join("").length);
  if (tooLong) return scored(tooLong);
  const outcome = await judge.embed(step.texts);
  return outcome.kind === "embedded" ? scored(step.read(outcome.vectors), [outcome.call]) : outcome;
}

/** Scores with `evaluator`, and from the same reply with those of `others` that would have asked the same question. */
export async function scoreTogether(
  evaluator: FrozenEvaluator,
  others: FrozenEvaluator[],
  subject: Subject,
  judge: Judge,
): Promise<{ kind: "scored"; scores: [evaluator: string, Score][] } | Interrupted> {
  const replies = new Map<string, JudgeReply>();
  const judgement = await scoreWithJudge(evaluator, subject, {
    ...judge,
    async ask(question) {
      const reply = await judge.ask(question);
      if (reply.kind === "replied") replies.set(question.prompt, reply);
      return reply;
    },
  });
  if (judgement.kind !== "scored") return judgement;

  const shares = ({ type }: FrozenEvaluator): boolean => METRICS[type].sharesQuestion === true;
  const scores: [string, Score][] = [[evaluator.id, judgement.score]];
  for (const other of shares(evaluator) ? others.filter(shares) : []) {
    const step = evaluate(other, subject);
    const reply = step.kind === "inquiry" && replies.get(step.question.prompt);
    if (!reply) continue;
    const score = toScore(other, withoutCall(guarded(() => readReply(step, reply))));
    const call = { ...reply.call, token_usage: null, cost_usd: 0, shared_with: evaluator.id };
    scores.push([other.id, { ...score, judge_calls: [call] }]);
  }
  return { kind: "scored", scores };
}

export function erroredScore(failure: Failure, calls: JudgeCall[] = []): Score {
  const score = { status: "errored", value: null, reason: failure.message, code: failure.code } as const;
  return calls.length > 0 ? { ...score, judge_calls: calls } : score;
}

/** For a result whose call succeeded. */
export function resultStatus(scores: Record<string, Pick<Score, "status">> | Pick<Score, "status">[]): ResultStatus {
  const statuses = Object.values(scores).map((score) => score.status);
  return (["failed", "errored", "passed"] as const).find((status) => statuses.includes(status)) ?? "unscored";
}

/** The evaluator with the case's cells in its texts and the part of the subject that it reads, or what they lack. */
function bind(given: FrozenEvaluator, whole: Subject): { evaluator: FrozenEvaluator; subject: Subject } | Measurement {
  const turn = given.of_case?.turn;
  const part = turn
    ? subjectOfTurn(whole, turn, { context: METRICS[given.type].judge === "chat" || callsScorer(given) })
    : whole;
  const { evaluator, blank } = filledFor(given, part.case);
  const subject = evaluator.expected && blank.length === 0 ? withExpected(part, evaluator) : part;
  const needs = needsOf(evaluator).filter((need) => !NEEDS[need].isMet(subject));
  const fields = fieldsOf(evaluator).filter((name) => fieldText(materialOf(subject, ""), name) === null);
  if (needs.length + fields.length + blank.length === 0) return { evaluator, subject };
  const reason = [
    ...needs.map((need) => `There is no ${need}. ${NEEDS[need].fix}`),
    ...fields.map((name) => `There is no ${name}. ${FIELD_FIX}`),
    ...blank.map((name) => `The case has no ${name}. ${COLUMN_FIX}`),
  ].join(" ");
  return skipped([...needs, ...fields, ...blank], reason);
}

function evaluate(given: FrozenEvaluator, whole: Subject): Evaluation {
  return guarded(() => {
    const bound = bind(given, whole);
    if ("kind" in bound) return bound;
    const { evaluator, subject } = bound;
    const text = evaluator.uses_pass2 ? subject.extracted : subject.answer.actual_output;
    if (text === undefined) return errored("not_extracted", "The final answer has not been extracted.");
    const metric = METRICS[evaluator.type];
    const material = materialOf(subject, text);
    // A judge reads only the last answer against the expected one, and extracts from no other.
    if (metric.judge || evaluator.uses_pass2)
      material.expectations = material.alternatives.length > 0 ? material.expectations.slice(-1) : [];
    const compares = needsOf({ ...evaluator, expected: undefined }).includes("expected_output");
    if (material.expectations.length === 0 && compares) {
      return skipped(["expected_output"], "The last turn has no expected answer.");
    }
    return metric.evaluate(material, evaluator);
  });
}

/** One answer that breaks a metric costs one score, not the run. */
function guarded<Step>(work: () => Step): Step | Measurement {
  try {
    return work();
  } catch (error) {
    return errored("evaluator_failed", `The evaluator could not score this answer: ${messageOf(error)}`);
  }
}

function toScore({ threshold, negate, of_case }: FrozenEvaluator, measurement: Measurement): Score {
  const turn = of_case?.turn ? `Turn ${of_case.turn}: ` : "";
  const said = turn ? measurement.reason.replace(/^Turn \d+: /, "") : measurement.reason;
  const reason = turn + said;
  if (measurement.kind === "errored") return erroredScore({ code: measurement.code, message: reason });
  // The case asked for this check, so it must not pass without it. An answer with no claims lacks no input.
  if (measurement.kind === "skipped" && of_case && !measurement.missing.includes("claims")) {
    return erroredScore({ code: "check_lacks_input", message: reason });
  }
  if (measurement.kind === "skipped") return { status: "skipped", value: null, reason, missing: measurement.missing };
  // In binary the mean of three times 0.7 is just below 0.7, and would fail at that threshold.
  const value = Math.round(measurement.value * 1e12) / 1e12;
  if (!(value >= 0 && value <= 1)) {
    return erroredScore({ code: "evaluator_failed", message: `The value ${value} is not between 0 and 1.` });
  }
  const status = Math.max(value, measurement.value) >= threshold ? "passed" : "failed";
  if (negate && status === "passed")
    return { status: "failed", value: 0, reason: `${turn}This must not pass, but does. ${said}` };
  if (negate) return { status: "passed", value: 1, reason: `${turn}As required, this does not pass. ${said}` };
  return measurement.details ? { status, value, reason, details: measurement.details } : { status, value, reason };
}
