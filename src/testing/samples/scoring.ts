import type { EvaluatorDefinition, FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { Judge, JudgeFault, JudgeQuestion, JudgeReply } from "../../core/contracts/judge.ts";
import type { Score } from "../../core/contracts/score.ts";
import { checkDefinition, sampleSubject, scoreWithJudge } from "../../core/scoring/index.ts";
import type { Sample } from "../../core/scoring/sample.ts";

/** Text is the model's whole reply. */
export type Scripted = string | Partial<JudgeReply> | JudgeFault;
export type Definition = Omit<EvaluatorDefinition, "id"> & { id?: string };

/** Gives the replies in turn, and then the last one again. With none, being asked fails the test. */
export function scriptedJudge(replies: Scripted[], vectors: number[][] = []): Judge & { questions: JudgeQuestion[] } {
  const questions: JudgeQuestion[] = [];
  const call = { prompt: "", reply: "", model: "scripted", token_usage: null, cost_usd: null, cached: false };
  return {
    questions,
    async ask(question) {
      const next = replies[questions.push(question) - 1] ?? replies.at(-1);
      if (next === undefined) throw new Error("The judge was asked, and should not have been.");
      if (typeof next === "object" && "error" in next) return next;
      const reply = { text: "", ...(typeof next === "string" ? { text: next } : next) };
      return {
        finish: "stop",
        call: { ...call, prompt: question.prompt, reply: reply.text },
        ...reply,
        kind: "replied",
      };
    },
    embed: async () => ({ kind: "embedded", vectors, call }),
  };
}

export function frozen(definition: Definition): FrozenEvaluator {
  const { evaluator } = checkDefinition({ id: definition.type, ...definition });
  return { ...evaluator, version: null, named_cases_only: false, fingerprint: "" };
}

export async function scoreSample(
  definition: Definition,
  sample: Sample,
  judge: Scripted[] | Judge = [],
): Promise<Score> {
  const asked = Array.isArray(judge) ? scriptedJudge(judge) : judge;
  const outcome = await scoreWithJudge(frozen(definition), sampleSubject(sample), asked);
  if (outcome.kind !== "scored") throw new Error(outcome.error.message);
  return outcome.score;
}
