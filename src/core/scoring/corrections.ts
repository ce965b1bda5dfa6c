import { type CheckedEvaluator, fingerprintOf } from "./definition.ts";
import { METRICS } from "./registry.ts";

/**
 * Raise it, and add to `CORRECTIONS`, whenever a released metric comes to score some answer differently. Unlike a
 * metric's `version`, it leaves fingerprints alone, so that baselines stay valid.
 */
export const SCORING_REVISION = 2;

type Correction = [revision: number, appliesTo: (evaluator: CheckedEvaluator) => boolean, what: string];

const ofType =
  (...types: CheckedEvaluator["type"][]) =>
  ({ type }: CheckedEvaluator): boolean =>
    types.includes(type);
const usesOurPrompt = ({ type, uses_pass2 }: CheckedEvaluator): boolean =>
  uses_pass2 || (METRICS[type].judge === "chat" && METRICS[type].category !== "custom");

const CORRECTIONS: Correction[] = [
  [
    1,
    ofType("exact_match", "contains", "token_f1", "regex"),
    "formatting such as Markdown and the style of quotes no longer counts",
  ],
  [1, ofType("exact_match", "token_f1"), "an expected list is a choice of answers"],
  [1, ofType("contains"), "a match cannot cut a number, and forbidden texts are looked for in every turn"],
  [1, ofType("token_f1"), "signs and symbols count, as in -5 and C++"],
  [1, ofType("regex"), "numbers are read with their currency, and a pattern with no group only tests for a match"],
  [
    1,
    ofType("length", "faithfulness", "contextual_recall", "answer_relevancy"),
    "abbreviations no longer end a sentence",
  ],
  [1, ofType("length"), "a hyphenated word counts once"],
  [
    1,
    ofType("tool_correctness"),
    "expected arguments are checked under any usual key, and forbidden tools in every case",
  ],
  [1, ofType("faithfulness"), "by default every claim must be supported"],
  [1, ofType("custom", "hybrid"), "a reply with differing scores, or a label inside other prose, is unreadable"],
  [1, usesOurPrompt, "the judge's prompt is shorter and in another order"],
  [2, ofType("custom", "hybrid"), "a verdict that the rest of the reply puts in doubt is unreadable"],
  [
    2,
    (evaluator) => ofType("custom", "hybrid")(evaluator) && !evaluator.config.literal,
    "the case's texts are fenced off from your prompt",
  ],
  [2, ofType("exact_match", "contains", "token_f1"), "a number with spaces, such as 1 500, is one number"],
  [2, usesOurPrompt, "the prompt's tags are shorter, and a reply that gives two verdicts is unreadable"],
  [2, ofType("faithfulness"), "the rubric, quotes and reasons are shorter"],
  [2, ofType("contextual_recall", "contextual_precision"), "one shorter prompt asks for both recall and precision"],
  [2, ofType("contextual_recall"), "of a choice of expected answers, one is enough"],
];

/** In a sentence, how an evaluator's scores may differ from those of an earlier revision. `null` if they do not. */
export function correctionSince(evaluator: CheckedEvaluator, revision = 0): string | null {
  const made = CORRECTIONS.filter(([since, appliesTo]) => since > revision && appliesTo(evaluator));
  return made.length > 0 ? `In ${evaluator.id}, ${made.map(([, , what]) => what).join("; ")}.` : null;
}

/** What a definition that leaves the threshold to us was known by, while our default was more lenient. */
export async function lenientFingerprintOf(evaluator: CheckedEvaluator): Promise<string | undefined> {
  const isRaised = evaluator.type === "faithfulness" && evaluator.threshold === 1;
  return isRaised ? fingerprintOf({ ...evaluator, threshold: 0.7 }) : undefined;
}
