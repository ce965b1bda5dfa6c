import type { EvaluatorDefinition } from "../../src/core/contracts/evaluator.ts";
import { catalog } from "../../src/core/scoring/index.ts";
import type { JudgeAddress } from "./proxy.ts";
import { saveResult, tokensOf } from "./results.ts";
import { startPlumbline } from "./tools.ts";

const QUESTION = "How long do I have to return the boots?";
const ANSWER = "You can return them within 30 days. Postage is free.";

/** A sound answer, with all that any metric needs. */
const SAMPLE = {
  case: { input: QUESTION, expected_output: "Returns are accepted for 30 days.", variables: { rival_output: "Soon." } },
  answer: {
    actual_output: ANSWER,
    retrieval_context: ["Returns are accepted for 30 days.", "We pay the postage on every return."],
    tool_calls: [{ name: "search_policies", arguments: { query: "returns" } }],
    system_prompt: "You are the support assistant of a shoe shop.",
  },
  transcript: [
    { role: "user" as const, content: "I bought boots last week." },
    { role: "assistant" as const, content: "Thank you. How can I help with them?" },
    { role: "user" as const, content: QUESTION },
    { role: "assistant" as const, content: ANSWER },
  ],
};

const RATE = "Question: {prompt}\nAnswer: {response}\n\nRate how helpful the answer is, from 1 to 5.";
const SETTINGS: Record<string, Partial<EvaluatorDefinition>> = {
  custom: { eval_prompt: RATE },
  hybrid: { eval_prompt: `${RATE} Reply with "Rating:" and the number.`, extraction_regex: "Rating: *(\\d)" },
  policy_compliance: { config: { rules: ["Be polite.", "Never name a competitor."] } },
  g_eval: { config: { criteria: "A customer could act on the answer without asking again." } },
  custom_eval: { config: { criteria: ["It names a period.", "It is short."] } },
};
const VARIATIONS: EvaluatorDefinition[] = [
  {
    id: "labels",
    type: "custom",
    eval_prompt: "Expected: {expected}\nAnswer: {response}\n\nIs the answer correct or incorrect?",
    config: { labels: { correct: 1, incorrect: 0 } },
  },
  { id: "uses_pass2", type: "contains", uses_pass2: true, config: { values: ["30"] } },
];

/** Whether each metric, or each of `only`, can read this judge. One sample says nothing of agreement. */
export async function measureEveryMetric(judge: JudgeAddress, only: string[], folder: string): Promise<void> {
  const judged = catalog().filter((entry) => entry.judge === "chat");
  const evaluators = [...judged.map(({ type }) => ({ id: type, type, ...SETTINGS[type] })), ...VARIATIONS];
  const plumbline = await startPlumbline(judge);
  try {
    console.log("| Metric | Value | Calls | Tokens |\n|---|---|---|---|");
    for (const evaluator of evaluators.filter(({ id }) => only.length === 0 || only.includes(id))) {
      const { value, reason } = await plumbline.evaluate({ evaluator, ...SAMPLE });
      const calls = plumbline.proxy.takeCalls();
      saveResult(folder, "metrics", { id: evaluator.id, value, calls });
      console.log(`| ${evaluator.id} | ${value?.toFixed(2) ?? reason} | ${calls.length} | ${tokensOf(calls)} |`);
    }
  } finally {
    await plumbline.stop();
  }
}
