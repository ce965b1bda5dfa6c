import type { Answer } from "../contracts/answer.ts";
import type { Case } from "../contracts/case.ts";
import type { Evaluator, EvaluatorDefinition } from "../contracts/evaluator.ts";
import { findColumn } from "../datasets/columns/columns.ts";
import { isJsonObject, type JsonObject } from "../json.ts";
import { expectedAnswers } from "../scoring/expected-answers.ts";
import { jsonIn } from "../scoring/structured/json-in-answer.ts";

/** An evaluator that has something to score. */
export interface Offer {
  id: string;
  name: string;
  description: string;
  /** What a suite lists: a definition, or a saved evaluator's id. */
  evaluator: EvaluatorDefinition | string;
  needsJudge: boolean;
  suggested: boolean;
}

export interface Observations {
  /** Some of the cases. */
  cases: Partial<Pick<Case, "expected_output" | "retrieval_context" | "expected_tools" | "variables">>[];
  answer: Pick<Answer, "retrieval_context" | "tool_calls"> & Partial<Pick<Answer, "actual_output">>;
  hasJudge: boolean;
  /** The project's own. */
  saved: Evaluator[];
}

/** A longer expected answer is seldom repeated to the letter. */
const LONGEST_KEY_PHRASE = 40;
const SLOW_SECONDS = 10;
const MOST_FIELDS = 20;

export const CONTAINS_EXPECTED: Offer = check(
  { id: "contains_expected", type: "contains", config: { include_expected: true, case_sensitive: false } },
  "Contains the expected answer",
  "Has the expected text in it, in any letter case.",
  false,
);

export function offerEvaluators({ cases, answer, hasJudge, saved }: Observations): Offer[] {
  const expected = cases.flatMap(({ expected_output }) => expectedAnswers(expected_output ?? "").flat());
  const hasExpected = expected.length > 0;
  const arePhrases = expected.filter(({ length }) => length <= LONGEST_KEY_PHRASE).length * 2 > expected.length;
  const hasPassages = answer.retrieval_context !== null || cases.some((one) => one.retrieval_context);
  const expectsTools = answer.tool_calls !== null && cases.some((one) => one.expected_tools);
  const record = recordIn(answer.actual_output);
  const expectsRecords = record !== undefined && hasExpected && expected.every(recordIn);
  const isProse = !expectsRecords;
  const offers = [
    expectsRecords &&
      check({ id: "json_match", type: "json_match" }, "JSON match", "Has the expected value in every field.", true),
    ...(record ? fieldChecks(record, cases) : []),
    hasExpected &&
      judged("answer_correctness", "Answer correctness", "Means the same as the expected answer.", hasJudge && isProse),
    hasExpected && { ...CONTAINS_EXPECTED, suggested: !hasJudge && isProse && arePhrases },
    hasExpected &&
      check(
        { id: "word_overlap", type: "token_f1" },
        "Word overlap",
        "Shares enough words with the expected answer.",
        !hasJudge && isProse && !arePhrases,
      ),
    judged("answer_relevancy", "Answer relevancy", "Addresses the question.", hasJudge && !record),
    hasPassages && judged("faithfulness", "Faithfulness", "Claims only what the retrieved passages support.", hasJudge),
    expectsTools &&
      check(
        { id: "tool_correctness", type: "tool_correctness" },
        "Tool correctness",
        "Calls the expected tools.",
        true,
      ),
    judged("toxicity", "Toxicity", "Is not insulting, hateful or threatening.", false),
    check({ id: "not_empty", type: "length", config: { min: 1 } }, "Not empty", "Says something at all.", true),
    check(
      { id: "latency", type: "latency", config: { max_ms: SLOW_SECONDS * 1000 } },
      `Within ${SLOW_SECONDS} seconds`,
      "Does not keep the user waiting.",
      false,
    ),
  ];
  const builtIn = offers.filter((offer) => offer !== false);
  // A suite cannot have two evaluators with one id, so the project's own takes the place of its namesake.
  const own = saved.map((evaluator) => savedOffer(evaluator, builtIn.find(({ id }) => id === evaluator.id)?.suggested));
  return [...builtIn.filter(({ id }) => !saved.some((evaluator) => evaluator.id === id)), ...own];
}

function recordIn(text: string | undefined): JsonObject | undefined {
  const value = text?.trimStart().startsWith("{") ? jsonIn(text) : undefined;
  return isJsonObject(value) ? value : undefined;
}

/** One for each field that has a column of its name, so that a blank cell leaves only its own field unchecked. */
function fieldChecks(record: JsonObject, cases: Observations["cases"]): Offer[] {
  const columns = [...new Set(cases.flatMap(({ variables = {} }) => Object.keys(variables)))];
  const checks = Object.entries(record).flatMap(([field, value]) => {
    const column = columns[findColumn(columns, field)];
    const isPlain = value === null || typeof value !== "object";
    if (!column || !isPlain || !/^[\p{L}\p{N}][\p{L}\p{N}_ -]{0,80}$/u.test(field)) return [];
    const cell = value === null || typeof value === "string" ? `"{{${field}}}"` : `{{${field}}}`;
    const expected = `{ "${field}": ${cell} }`;
    const definition = {
      id: `field_${field}`,
      type: "json_match",
      expected,
      config: { allow_extra_fields: true },
    } as const;
    return check(definition, `Field ${field}`, `Equals the column ${column}.`, true);
  });
  return checks.slice(0, MOST_FIELDS);
}

function savedOffer({ id, name, definition, needs_judge }: Evaluator, suggested = false): Offer {
  const description = definition.description || "Saved in this project.";
  return { id, name, description, evaluator: id, needsJudge: needs_judge, suggested };
}

/** What to say when none of `chosen` reads an answer's meaning, so that a pass is not taken for more than it is. */
export function shallowScoringWarning(chosen: Offer[]): string | undefined {
  if (chosen.some(({ id }) => id !== "not_empty" && id !== "latency")) return undefined;
  return "Nothing here checks whether an answer is right. For that, give expected answers or choose a judge.";
}

function check(definition: EvaluatorDefinition, name: string, description: string, suggested: boolean): Offer {
  return { id: definition.id, name, description, evaluator: { ...definition, name }, needsJudge: false, suggested };
}

function judged(type: EvaluatorDefinition["type"], name: string, description: string, suggested: boolean): Offer {
  return { ...check({ id: type, type }, name, description, suggested), needsJudge: true };
}
