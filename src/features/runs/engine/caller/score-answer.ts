import type { Failure } from "../../../../core/contracts/common.ts";
import type { FrozenEvaluator } from "../../../../core/contracts/evaluator.ts";
import type { Judge } from "../../../../core/contracts/judge.ts";
import type { Score } from "../../../../core/contracts/score.ts";
import {
  extractFinalAnswer,
  type Interrupted,
  needsJudge,
  type Subject,
  scoreIfSkipped,
  scoreLocally,
  scoreWithJudge,
  usesPass2,
} from "../../../../core/scoring/index.ts";
import { EVIDENCE, type Reply } from "../../storage/records.ts";
import type { Fault } from "../scheduler/work.ts";
import type { StepResult, Task } from "../task.ts";
import { judgeCostOf, keepScores } from "./keep-scores.ts";
import type { Workbench } from "./workbench.ts";

type Scored = [evaluator: string, Score];

/** The scores that need no call. */
export function scoresAtHand(evaluators: FrozenEvaluator[], subject: Subject): Scored[] {
  return evaluators.flatMap((evaluator): Scored[] => {
    const waits = needsJudge(evaluator) || (usesPass2(evaluator) && subject.extracted === undefined);
    const score = waits ? scoreIfSkipped(evaluator, subject) : scoreLocally(evaluator, subject);
    return score ? [[evaluator.id, score]] : [];
  });
}

export function stillUnscored(evaluators: FrozenEvaluator[], scores: Scored[]): string[] {
  return evaluators.map(({ id }) => id).filter((id) => !scores.some(([scored]) => scored === id));
}

/** One step of scoring: all that needs no call, or else one question to the judge, whose answer is then stored. */
export async function scoreAnswer(workbench: Workbench, task: Task): Promise<StepResult> {
  const { answer, transcript } = (await workbench.unpack(task.reply)) as Reply;
  const extracted = (await workbench.unpack(task.extraction))?.text;
  const subject: Subject = { case: JSON.parse(task.case), answer, transcript, extracted };
  const evaluators = workbench.plan.evaluators.filter(({ id }) => task.work.unscored.includes(id));
  const atHand = scoresAtHand(evaluators, subject);
  const [next] = evaluators;
  if (atHand.length > 0 || !next) return scored(workbench, evaluators, atHand);

  const open = await workbench.judge();
  if (!open) throw new Error("The run has an evaluator that needs a judge, and no judge.");
  const judge = open({ bypassCache: task.bypassCache, signal: workbench.signal });
  if (usesPass2(next) && extracted === undefined) return extract(workbench, evaluators, subject, judge);
  const judgement = await scoreWithJudge(next, subject, judge);
  if (judgement.kind !== "scored") return interrupted(judgement, [next]);
  return scored(workbench, evaluators, [[next.id, judgement.score]]);
}

async function extract(
  workbench: Workbench,
  evaluators: FrozenEvaluator[],
  subject: Subject,
  judge: Judge,
): Promise<StepResult> {
  const extraction = await extractFinalAnswer(subject, judge);
  if (extraction.kind !== "extracted") return interrupted(extraction, evaluators.filter(usesPass2));
  const { text, judge_calls } = extraction;
  const { outcome, changes } = await scored(
    workbench,
    evaluators,
    scoresAtHand(evaluators, { ...subject, extracted: text }),
  );
  const evidence = { name: EVIDENCE.extraction, body: await workbench.pack({ text, judge_calls }) };
  return {
    outcome,
    changes: { ...changes, judgeCost: judgeCostOf(judge_calls), evidence: [...(changes?.evidence ?? []), evidence] },
  };
}

async function scored(workbench: Workbench, evaluators: FrozenEvaluator[], scores: Scored[]): Promise<StepResult> {
  const errored = scores.find(([, score]) => score.status === "errored")?.[1];
  const fault = errored ? judgeFault({ code: errored.code ?? "errored", message: errored.reason }) : null;
  const judgeCost = judgeCostOf(scores.flatMap(([, score]) => score.judge_calls ?? []));
  return {
    outcome: { kind: "scored", unscored: stillUnscored(evaluators, scores), fault },
    changes: { ...(await keepScores(workbench, scores)), judgeCost },
  };
}

function interrupted(interruption: Interrupted, waiting: FrozenEvaluator[]): StepResult {
  const { error } = interruption;
  const changes = { judgeCost: judgeCostOf(interruption.judge_calls), evidence: [] };
  if (interruption.kind === "exhausted") return { outcome: { kind: "exhausted", error }, changes };
  if (interruption.kind === "throttled") {
    return { outcome: { kind: "throttled", error, waitMs: interruption.wait_ms }, changes };
  }
  const evaluators = waiting.map(({ id }) => id);
  const { retryable } = interruption;
  return { outcome: { kind: "failed", fault: judgeFault(error), retryable, replied: true, evaluators }, changes };
}

function judgeFault(error: Failure): Fault {
  return { lane: "scoring", signature: `judge:${error.code}`, error };
}
