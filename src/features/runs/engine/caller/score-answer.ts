import type { FrozenEvaluator } from "../../../../core/contracts/evaluator.ts";
import type { Judge } from "../../../../core/contracts/judge.ts";
import type { JudgeCall, Score } from "../../../../core/contracts/score.ts";
import type { Step } from "../../../../core/scheduler/step.ts";
import {
  callsScorer,
  evaluatorsFor,
  extractFinalAnswer,
  type Interrupted,
  needsJudge,
  type Subject,
  scoreIfSkipped,
  scoreLocally,
  scoreTogether,
  usesPass2,
} from "../../../../core/scoring/index.ts";
import { type Progress, stepFor, toScoring } from "../../model/progress.ts";
import { type AnswerRecord, ATTACHMENT, type Task } from "../../model/records.ts";
import { judgeError, outcomeOfJudgeFault } from "../judge-outcome.ts";
import { judgeCostOf, keepScores } from "./keep-scores.ts";
import type { StepResult } from "./messages.ts";
import { readTraces } from "./read-traces.ts";
import type { StepContext } from "./step-context.ts";

type Scored = [evaluator: string, Score];

/** The scores that need no call. */
export async function scoresAtHand(
  context: StepContext,
  evaluators: FrozenEvaluator[],
  subject: Subject,
  characters: number,
): Promise<Scored[]> {
  const checks = evaluators.map((evaluator) => (): Scored[] => {
    const waits =
      needsJudge(evaluator) || callsScorer(evaluator) || (usesPass2(evaluator) && subject.extracted === undefined);
    const score = waits ? scoreIfSkipped(evaluator, subject) : scoreLocally(evaluator, subject);
    return score ? [[evaluator.id, score]] : [];
  });
  return (await context.checks.run(characters, checks)).flat();
}

/** The step for the evaluators that have no score among `scores`. Scorers come last, in a lane of their own. */
export function nextScoring(progress: Progress, evaluators: FrozenEvaluator[], scores: Scored[] = []): Step<Progress> {
  const scored = new Set(scores.map(([id]) => id));
  const left = evaluators.filter(({ id }) => !scored.has(id));
  const step = toScoring(
    progress,
    left.map(({ id }) => id),
  );
  const onlyScorers = left.length > 0 && left.every((each) => callsScorer(each) && !usesPass2(each));
  return onlyScorers ? stepFor({ ...step.data, phase: "scorer" }) : step;
}

/** A stored answer, and the evaluators that have yet to score it. */
export async function waitingFor(
  context: StepContext,
  task: Task,
): Promise<{ record: AnswerRecord; subject: Subject; evaluators: FrozenEvaluator[] }> {
  const record = (await context.unpack(task.reply)) as AnswerRecord;
  const { answer, transcript } = record;
  const extracted = (await context.unpack(task.extraction))?.text;
  const subject: Subject = { case: JSON.parse(task.case), answer, transcript, extracted };
  const all = evaluatorsFor(context.plan.evaluators, subject.case, context.plan.checks);
  return { record, subject, evaluators: all.filter(({ id }) => task.progress.unscored.includes(id)) };
}

/** One step of scoring: all that needs no call, or else one question to the judge, whose answer is then stored. */
export async function scoreAnswer(context: StepContext, task: Task): Promise<StepResult> {
  const { record, subject, evaluators } = await waitingFor(context, task);
  const { progress } = task;
  const { extracted } = subject;
  const withTraces = await readTraces(context, task, record, evaluators);
  if (withTraces) return withTraces;
  const size = task.case.length + record.answer.actual_output.length;
  const atHand = await scoresAtHand(context, evaluators, subject, size);
  if (atHand.length > 0 || evaluators.length === 0) return scored(context, progress, evaluators, atHand);
  const next = evaluators.find((each) => !callsScorer(each) || (usesPass2(each) && extracted === undefined));
  if (!next)
    return {
      outcome: { kind: "advanced", next: stepFor({ ...progress, phase: "scorer" }), local: true },
      changes: null,
    };

  const open = await context.judge();
  if (!open) throw new Error("The run has an evaluator that needs a judge, and no judge.");
  const judge = open({ bypassCache: task.bypassCache, signal: context.signal });
  if (usesPass2(next) && extracted === undefined) return extract(context, progress, evaluators, subject, judge);
  const judgement = await scoreTogether(
    next,
    evaluators.filter((each) => each !== next),
    subject,
    judge,
  );
  if (judgement.kind !== "scored") return interrupted(progress, judgement, [next]);
  return scored(context, progress, evaluators, judgement.scores);
}

async function extract(
  context: StepContext,
  progress: Progress,
  evaluators: FrozenEvaluator[],
  subject: Subject,
  judge: Judge,
): Promise<StepResult> {
  const extraction = await extractFinalAnswer(subject, judge);
  if (extraction.kind !== "extracted") return interrupted(progress, extraction, evaluators.filter(usesPass2));
  const { text, judge_calls } = extraction;
  const { outcome, changes } = await scored(
    context,
    progress,
    evaluators,
    await scoresAtHand(context, evaluators, { ...subject, extracted: text }, text.length),
    judge_calls,
  );
  const attachment = { name: ATTACHMENT.extraction, body: await context.pack({ text, judge_calls }) };
  return {
    outcome,
    changes: { ...changes, attachments: [...(changes?.attachments ?? []), attachment] },
  };
}

async function scored(
  context: StepContext,
  progress: Progress,
  evaluators: FrozenEvaluator[],
  scores: Scored[],
  calls: JudgeCall[] = scores.flatMap(([, score]) => score.judge_calls ?? []),
): Promise<StepResult> {
  const errored = scores.find(([, score]) => score.status === "errored")?.[1];
  const fault = errored ? judgeError({ code: errored.code ?? "errored", message: errored.reason }) : null;
  const next = nextScoring(progress, evaluators, scores);
  return {
    outcome: { kind: "advanced", next, fault, local: calls.every(({ cached }) => cached) },
    changes: { ...(await keepScores(context, scores)), judgeCost: judgeCostOf(calls) },
  };
}

/** Giving up costs only the scores that were `waiting` for this question. */
function interrupted(progress: Progress, interruption: Interrupted, waiting: FrozenEvaluator[]): StepResult {
  const changes = { judgeCost: judgeCostOf(interruption.judge_calls), attachments: [] };
  const retry = stepFor(progress);
  const next = toScoring(
    progress,
    progress.unscored.filter((id) => !waiting.some((given) => given.id === id)),
  );
  return { outcome: outcomeOfJudgeFault(interruption, retry, next), changes };
}
