import * as z from "zod";
import type { FrozenEvaluator } from "../contracts/evaluator.ts";
import type { Judge } from "../contracts/judge.ts";
import { consult, type Interrupted } from "./judging/consult.ts";
import { inquire } from "./judging/inquiry.ts";
import { unreadable } from "./metric.ts";

const MOST_STEPS = 10;

const RUBRIC = `Turn the criteria below into three to five evaluation steps, which another evaluator will follow for many \
answers. It will see a question and an answer and, where there are any, the expected output, the retrieval context and \
the tool calls.

Each step is one sentence that says what to check and what counts against the answer. Put the most important first. Cover \
all that the criteria ask for, and add no requirement of your own. Do not mention a scale or a score.`;

const replySchema = z.object({ steps: z.array(z.string()) });

type Draft = { kind: "drafted"; steps: string[] };

/** The criteria of a g_eval that has no steps of its own. */
export function criteriaToDraft({ type, config }: Pick<FrozenEvaluator, "type" | "config">): string | null {
  return type === "g_eval" && !config.steps && typeof config.criteria === "string" ? config.criteria : null;
}

/** A g_eval that rates by its criteria alone. */
export function withoutDrafting<Evaluator extends Pick<FrozenEvaluator, "type" | "config">>(
  evaluator: Evaluator,
): Evaluator {
  const criteria = criteriaToDraft(evaluator);
  return criteria === null ? evaluator : { ...evaluator, config: { ...evaluator.config, steps: [criteria] } };
}

export async function draftSteps(criteria: string, judge: Judge): Promise<Draft | Interrupted> {
  const inquiry = inquire<z.output<typeof replySchema>, Draft>({
    rubric: RUBRIC,
    layout: () => [`The criteria:\n${criteria}`],
    reminder: "Write the evaluation steps.",
    reply: replySchema,
    bounds: { steps: { minItems: 1, maxItems: MOST_STEPS } },
    read(reply) {
      const steps = reply.steps.map((step) => step.trim().replace(/^\d{1,2}[.)] +/, "")).filter(Boolean);
      const isUsable = steps.length > 0 && steps.length <= MOST_STEPS && steps.every((step) => step.length <= 2_000);
      return isUsable
        ? { kind: "drafted", steps }
        : unreadable(`The reply does not hold 1 to ${MOST_STEPS} short steps.`);
    },
  });
  const outcome = await consult(judge, inquiry);
  if (outcome.kind !== "read") return outcome;
  const { reading } = outcome;
  if (reading.kind === "drafted") return reading;
  return { kind: "failed", error: { code: reading.code, message: reading.reason }, retryable: false };
}
