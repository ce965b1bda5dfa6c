import type { EvaluatorDefinition } from "../../core/contracts/evaluator.ts";
import { isJsonObject, type Json, type JsonObject } from "../../core/json.ts";
import { predefinedEvaluator } from "../../core/scoring/predefined.ts";

/** A domain or a level: its folder's name, and its settings. */
interface Group {
  name: string;
  content: JsonObject;
}

/** A test definition as a case. `groups` are those that it is in, the outermost first. */
export function caseOfTest(test: JsonObject, groups: Group[], evaluators: EvaluatorDefinition[]): JsonObject {
  const layers = [...groups.map(({ content }) => content), test];
  const evaluator_id = layers.findLast((layer) => layer.evaluator_id)?.evaluator_id;
  const system_prompt = layers.reduce(withSystemPrompt, "");
  const inherited = groups.length > 0 && {
    tags: test.tags ?? groups.map(({ name }) => name),
    ...(evaluator_id && { evaluator_id }),
    ...(system_prompt && { system_prompt }),
  };
  const own = evaluators.find(({ id }) => id === evaluator_id);
  const isPredefined = !own || own.type === predefinedEvaluator(own.id)?.type;
  return { ...test, ...inherited, ...(isPredefined && forPredefined(evaluator_id, test)) };
}

function withSystemPrompt(outer: string, { system_prompt: own, system_prompt_mode: mode }: JsonObject): string {
  if (typeof own !== "string" || own.trim() === "") return outer;
  return mode === "append" && outer ? `${outer}\n\n${own}` : own;
}

/** What `expected` tells these evaluators goes where our metrics look for it. */
function forPredefined(evaluator: Json | undefined, { expected = null, expected_tools }: JsonObject): JsonObject {
  const wanted = isJsonObject(expected) ? expected : { tools: expected };
  if (evaluator === "two_pass" && wanted.type === "contains") return { evaluator_id: "two_pass_contains" };
  if (evaluator !== "tool_call" || expected_tools !== undefined) return {};
  const { tool, tools, chain, args = wanted.arguments } = wanted;
  const call = typeof tool === "string" && [args === undefined ? tool : { name: tool, arguments: args }];
  const calls = call || tools || (Array.isArray(chain) && chain);
  return { ...(calls && { expected_tools: calls }), ...(chain && { evaluator_id: "tool_call_chain" }) };
}
