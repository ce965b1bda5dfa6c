import type { Case, SimulatedUser } from "../../../../core/contracts/case.ts";
import type { JudgeFault } from "../../../../core/contracts/judge.ts";
import type { Outcome } from "../../../../core/scheduler/step.ts";
import { consult } from "../../../../core/scoring/judging/consult.ts";
import { inquireOfUser } from "../../../../core/simulated-user/inquiries.ts";
import { SIMULATOR_FAILED } from "../../../../core/simulated-user/user.ts";
import { type Progress, stepFor, toScoring } from "../../model/progress.ts";
import type { AnswerRecord, Task } from "../../model/records.ts";
import { unpackedLength } from "../../storage/packed.ts";
import { outcomeOfJudgeFault } from "../judge-outcome.ts";
import { callFor, stepAttachments } from "./ask-endpoint.ts";
import { judgeCostOf } from "./keep-scores.ts";
import { takeLastAnswer } from "./last-answer.ts";
import type { StepResult } from "./messages.ts";
import type { StepContext } from "./step-context.ts";

/** The judge, as the case's user, writes the next message or ends the conversation. Either is stored before it is acted on. */
export async function playUser(context: StepContext, task: Task): Promise<StepResult> {
  const { progress } = task;
  const item: Case = JSON.parse(task.case);
  const reply = progress.startsOver ? null : await context.unpack(task.reply);
  const open = await context.judge();
  if (!open) throw new Error("The run has a simulated user, and no judge.");
  const judge = open({ bypassCache: task.bypassCache, signal: context.signal });
  const asked = await consult(judge, inquireOfUser(item.simulated_user as SimulatedUser, reply?.transcript ?? []));
  const calls = asked.kind === "read" ? asked.calls : (asked.judge_calls ?? []);
  const changes = { judgeCost: judgeCostOf(calls), attachments: [] };
  if (asked.kind !== "read") return { outcome: outcomeOfFault(progress, asked), changes };

  const move = asked.reading;
  if (move.kind === "errored") {
    const fault: JudgeFault = { kind: "failed", error: { code: move.code, message: move.reason }, retryable: false };
    return { outcome: outcomeOfFault(progress, fault), changes };
  }
  const advanced = { kind: "advanced", local: calls.every(({ cached }) => cached) } as const;
  if (move.kind === "says") {
    const user = { ...progress.user, [reply ? "next" : "opening"]: move.message };
    return { outcome: { ...advanced, next: stepFor({ ...progress, phase: "send", unscored: [], user }) }, changes };
  }

  const whole = { ...(reply as AnswerRecord), simulation: { ending: move.ending, reason: move.reason } };
  const packed = await context.pack(whole);
  const { next: scoring, ...scored } = await takeLastAnswer(
    context,
    item,
    whole,
    task.case.length + unpackedLength(packed),
  );
  const ended: Progress = { ...progress, user: { ended: true } };
  const { unscored } = scoring(ended).data;
  const next = progress.session ? stepFor({ ...ended, phase: "close", unscored }) : scoring(ended);
  return { outcome: { ...advanced, next }, changes: { ...changes, ...scored, reply: packed } };
}

/** Giving up makes each score an error, as a judge's fault does, so that it is never held against the endpoint. */
function outcomeOfFault(progress: Progress, fault: JudgeFault): Outcome<Progress> {
  const mayClose = progress.session && progress.unscored.length > 0;
  const next = mayClose ? stepFor({ ...progress, phase: "close", unscored: [] }) : toScoring(progress, []);
  const outcome = outcomeOfJudgeFault(fault, stepFor(progress), next);
  if (outcome.kind !== "failed") return outcome;
  const message = `The simulated user could not go on, which is no fault of your system. ${fault.error.message}`;
  return { ...outcome, fault: { ...outcome.fault, error: { code: SIMULATOR_FAILED, message } } };
}

/** Only after the last turn is it known to be the last, and only the endpoint's Caller can close its session. */
export async function closeSession(context: StepContext, task: Task): Promise<StepResult> {
  const { progress } = task;
  const call = callFor(context, task.id, progress, JSON.parse(task.case), await context.unpack(task.reply));
  const attachments = await stepAttachments(context, await (await context.sessions()).end(call));
  const cutShort = !progress.user?.ended && { restarts: (progress.restarts ?? 0) + 1, startsOver: true };
  const next = toScoring({ ...progress, ...cutShort }, progress.unscored);
  return { outcome: { kind: "advanced", next, local: true }, changes: { attachments } };
}
