import type { Failure } from "../contracts/common.ts";
import type { Draft } from "../contracts/drafting.ts";
import type { Judge, JudgeFault } from "../contracts/judge.ts";
import type { JudgeCall } from "../contracts/score.ts";
import { readReply } from "../scoring/judging/consult.ts";
import { quoted } from "../scoring/text/wording.ts";
import { draftOf } from "./draft.ts";
import { inquireForAnswerable, inquireForUnanswerable, inquireIfAnswered, type Question } from "./inquiries.ts";
import type { Passage } from "./passages.ts";
import { type Assignment, TRIES } from "./plan.ts";
import { passagesNear, type QuestionAndAnswer } from "./similarity.ts";

const PASSAGES_CHECKED = 4;

/** How far one case has come. */
export interface DraftProgress {
  tries: number;
  /** Questions of earlier tries, which the next is told to avoid. */
  taken: string[];
  /** An unanswerable question that has yet to be checked. */
  unchecked?: Question;
}

export const UNTRIED: DraftProgress = { tries: 0, taken: [] };

export interface DraftingContext {
  judge: Judge;
  /** Of all the documents. */
  passages(): Passage[];
  /** Remembers a question that is not one. */
  isDuplicate(question: QuestionAndAnswer): boolean;
}

export type DraftStep = { call: JudgeCall } & (
  | { kind: "continues"; progress: DraftProgress }
  | { kind: "drafted"; draft: Draft }
  | { kind: "left_out"; reason: Failure }
);

/** Makes exactly one call to the judge. */
export async function takeDraftStep(
  { answerable, passages }: Assignment,
  { tries, taken, unchecked }: DraftProgress,
  context: DraftingContext,
): Promise<DraftStep | JudgeFault> {
  const passage = passages[tries % passages.length] as Passage;
  const inquiry = unchecked
    ? inquireIfAnswered(unchecked, evidenceFor(unchecked, passage, context.passages()))
    : (answerable ? inquireForAnswerable : inquireForUnanswerable)(passage, taken);
  const reply = await context.judge.ask(inquiry.question);
  if (reply.kind !== "replied") return reply;

  const { call } = reply;
  const reject = (reason: Failure, question?: Question): DraftStep => {
    if (tries + 1 >= TRIES) return { kind: "left_out", reason, call };
    return {
      kind: "continues",
      progress: { tries: tries + 1, taken: question ? [...taken, question.input] : taken },
      call,
    };
  };
  const reading = readReply(inquiry, reply);
  if (reading.kind === "errored") return reject({ code: reading.code, message: reading.reason }, unchecked);
  if (!answerable && !unchecked) return { kind: "continues", progress: { tries, taken, unchecked: reading }, call };
  if (context.isDuplicate(reading)) {
    return reject(
      { code: "near_duplicate", message: `${quoted(reading.input)} nearly repeats another draft.` },
      reading,
    );
  }
  return { kind: "drafted", draft: draftOf(reading, passage), call };
}

function evidenceFor({ input }: Question, own: Passage, all: Passage[]): Passage[] {
  return [own, ...passagesNear(input, all, PASSAGES_CHECKED).filter(({ text }) => text !== own.text)];
}
