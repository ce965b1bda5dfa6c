import type { EvaluatorDefinition, EvaluatorType } from "../../contracts/evaluator.ts";
import { asText, type Json } from "../../json.ts";
import type { Entry } from "./entry.ts";

/** A check before it has its id. */
export type UnnamedCheck = Omit<EvaluatorDefinition, "id">;

interface Counterpart {
  type: EvaluatorType;
  /** promptfoo's, where the assertion states none. */
  threshold: number;
  /** Where its value goes. */
  takes?: "criteria" | "steps" | "expected";
  needsContext?: boolean;
}

const RUBRIC: Counterpart = { type: "custom_eval", threshold: 0.5, takes: "criteria" };
const FACTUALITY: Counterpart = { type: "answer_correctness", threshold: 0.7, takes: "expected" };
const SIMILAR: Counterpart = { type: "semantic_similarity", threshold: 0.75, takes: "expected" };

const COUNTERPARTS = new Map<string, Counterpart>([
  ["llm-rubric", RUBRIC],
  ["model-graded-closedqa", RUBRIC],
  ["g-eval", { type: "g_eval", threshold: 0.7, takes: "steps" }],
  ["factuality", FACTUALITY],
  ["model-graded-factuality", FACTUALITY],
  ["similar", SIMILAR],
  ["similar:cosine", SIMILAR],
  ["answer-relevance", { type: "answer_relevancy", threshold: 0.5 }],
  ["context-faithfulness", { type: "faithfulness", threshold: 0.5, needsContext: true }],
  ["context-recall", { type: "contextual_recall", threshold: 0.5, takes: "expected", needsContext: true }],
  ["context-relevance", { type: "contextual_relevancy", threshold: 0.5, needsContext: true }],
]);

export const JUDGED_TYPES = [...COUNTERPARTS.keys()];

export function needsContext({ type }: Pick<UnnamedCheck, "type">): boolean {
  return [...COUNTERPARTS.values()].some((each) => each.type === type && each.needsContext);
}

/** Our own judged metric for the same question. `context` is the test's variable of that name. */
export function judgedCheck(
  entry: Entry,
  type: string,
  value: Json = "",
  options: { rubricPrompt: Entry; context?: Json },
): UnnamedCheck {
  const { takes, needsContext, ...counterpart } = COUNTERPARTS.get(type) as Counterpart;
  const ownPrompt = [entry.at("rubricPrompt"), options.rubricPrompt].find(({ isSet }) => isSet);
  if (ownPrompt)
    throw ownPrompt.obstacle("A grader's own prompt is not imported. The nearest is the custom evaluator.");
  if (needsContext && (entry.at("contextTransform").isSet || !asText(options.context ?? "").trim())) {
    const fix = `Set the connector's retrieval_context path, and use the ${counterpart.type} evaluator.`;
    throw entry.obstacle(`Its context is not in the variable context. ${fix}`);
  }
  const threshold = entry.at("threshold").number ?? counterpart.threshold;
  if (threshold < 0 || threshold > 1) throw entry.at("threshold").obstacle("This is not from 0 to 1.");
  const texts = [value].flat().map((item) => asText(item).trim());
  if (takes && (texts.length === 0 || texts.includes(""))) throw entry.obstacle("It has no value to judge by.");
  if (takes === "expected" && texts.length > 1) throw entry.obstacle("A list is not imported. Give one text.");
  return {
    type: counterpart.type,
    threshold,
    ...(entry.at("type").text?.startsWith("not-") && { negate: true }),
    ...(takes === "expected" ? { expected: texts[0] } : takes && { config: { [takes]: texts } }),
  };
}
