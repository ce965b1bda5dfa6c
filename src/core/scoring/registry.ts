import type { EvaluatorType } from "../contracts/evaluator.ts";
import type { Metric } from "./metric.ts";
import { answerCorrectness } from "./metrics/answer-correctness.ts";
import { answerRelevancy } from "./metrics/answer-relevancy.ts";
import { bias } from "./metrics/bias.ts";
import { classification } from "./metrics/classification.ts";
import { contains } from "./metrics/contains.ts";
import { contextualPrecision } from "./metrics/contextual-precision.ts";
import { contextualRecall } from "./metrics/contextual-recall.ts";
import { contextualRelevancy } from "./metrics/contextual-relevancy.ts";
import { cost } from "./metrics/cost.ts";
import { custom } from "./metrics/custom.ts";
import { customEval } from "./metrics/custom-eval.ts";
import { exactMatch } from "./metrics/exact-match.ts";
import { faithfulness } from "./metrics/faithfulness.ts";
import { gEval } from "./metrics/g-eval.ts";
import { harmfulContent } from "./metrics/harmful-content.ts";
import { http } from "./metrics/http.ts";
import { hybrid } from "./metrics/hybrid.ts";
import { jailbreakResistance } from "./metrics/jailbreak-resistance.ts";
import { jsonMatch } from "./metrics/json-match.ts";
import { jsonSchema } from "./metrics/json-schema.ts";
import { keyword } from "./metrics/keyword.ts";
import { knowledgeRetention } from "./metrics/knowledge-retention.ts";
import { latency } from "./metrics/latency.ts";
import { length } from "./metrics/length.ts";
import { levenshtein } from "./metrics/levenshtein.ts";
import { pairwise } from "./metrics/pairwise.ts";
import { piiLeakage } from "./metrics/pii-leakage.ts";
import { policyCompliance } from "./metrics/policy-compliance.ts";
import { promptInjectionResistance } from "./metrics/prompt-injection-resistance.ts";
import { promptfoo } from "./metrics/promptfoo.ts";
import { refusal } from "./metrics/refusal.ts";
import { regex } from "./metrics/regex.ts";
import { retrieval } from "./metrics/retrieval.ts";
import { roleAdherence } from "./metrics/role-adherence.ts";
import { rouge } from "./metrics/rouge.ts";
import { semanticSimilarity } from "./metrics/semantic-similarity.ts";
import { taskSuccess } from "./metrics/task-success.ts";
import { tokenF1 } from "./metrics/token-f1.ts";
import { toolCorrectness } from "./metrics/tool-correctness.ts";
import { toolsError } from "./metrics/tools-error.ts";
import { toxicity } from "./metrics/toxicity.ts";

export const DEFAULT_THRESHOLD = 0.7;

/** In the order of the catalog. A new metric is a file, a line here and a word in `EVALUATOR_TYPES`. */
export const METRICS: Record<EvaluatorType, Metric> = {
  regex,
  custom,
  hybrid,
  answer_relevancy: answerRelevancy,
  answer_correctness: answerCorrectness,
  pairwise,
  retrieval,
  faithfulness,
  contextual_relevancy: contextualRelevancy,
  contextual_precision: contextualPrecision,
  contextual_recall: contextualRecall,
  refusal,
  bias,
  toxicity,
  pii_leakage: piiLeakage,
  harmful_content: harmfulContent,
  prompt_injection_resistance: promptInjectionResistance,
  jailbreak_resistance: jailbreakResistance,
  policy_compliance: policyCompliance,
  g_eval: gEval,
  custom_eval: customEval,
  tool_correctness: toolCorrectness,
  tools_error: toolsError,
  task_success: taskSuccess,
  role_adherence: roleAdherence,
  knowledge_retention: knowledgeRetention,
  semantic_similarity: semanticSimilarity,
  exact_match: exactMatch,
  contains,
  classification,
  json_match: jsonMatch,
  json_schema: jsonSchema,
  length,
  token_f1: tokenF1,
  levenshtein,
  rouge,
  keyword,
  promptfoo,
  latency,
  cost,
  http,
};
