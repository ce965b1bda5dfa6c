import type { Message } from "../../../../src/core/contracts/answer.ts";
import type { CatalogEntry, EvaluatorTrialRequest, Need } from "../../../../src/core/contracts/evaluator.ts";
import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import type { Inspection } from "../edit/inspect.ts";

export type Sample = Pick<EvaluatorTrialRequest, "case" | "answer" | "transcript">;

export interface SampleField {
  name: string;
  label: string;
  hint?: string;
  numeric?: boolean;
}

const EXPECTED = { name: "expected_output", label: "Expected output" };
const LATENCY = { name: "latency_ms", label: "Latency, in ms", numeric: true };
const FIELDS_FOR: Record<Need, SampleField> = {
  expected_output: EXPECTED,
  retrieval_context: {
    name: "retrieval_context",
    label: "Retrieval context",
    hint: "An empty line starts a new passage.",
  },
  tools_called: { name: "tools_called", label: "Tools called", hint: "Their names, in order, with commas between." },
  expected_tools: { name: "expected_tools", label: "Expected tools", hint: "Their names, with commas between." },
  source_ids: { name: "source_ids", label: "Retrieved sources", hint: "Their ids, best first, with commas between." },
  expected_sources: { name: "expected_sources", label: "Expected sources", hint: "Their ids, with commas between." },
  transcript: {
    name: "transcript",
    label: "Earlier turns",
    hint: "What came before the input. The user begins, and an empty line changes the speaker.",
  },
  cost: { name: "cost_usd", label: "Cost, in US dollars", numeric: true },
};
const MAY_USE_EXPECTED = ["regex", "g_eval", "custom_eval", "task_success", "http"];

/** What to ask for. While the definition is not valid, its metric's usual needs stand in. */
export function sampleFields(metric: CatalogEntry, inspection: Inspection | undefined): SampleField[] {
  const needs = inspection?.needs ?? metric.needs;
  const fields: SampleField[] = [
    ...needs.filter((need) => need === "transcript").map((need) => FIELDS_FOR[need]),
    { name: "input", label: "Input" },
    { name: "actual_output", label: "Answer" },
    ...(metric.category === "custom" || MAY_USE_EXPECTED.includes(metric.type) ? [EXPECTED] : []),
    ...needs.map((need) => FIELDS_FOR[need]),
    // With forbidden tools it does without these, but still reads them.
    ...(metric.type === "tool_correctness" ? [FIELDS_FOR.expected_tools] : []),
    ...(metric.type === "latency" ? [LATENCY] : []),
    ...(inspection?.fields ?? []).map((name) => ({ name, label: name })),
  ];
  return fields.filter(({ name }, index) => fields.findIndex((field) => field.name === name) === index);
}

/** A field that is left empty is missing, as it would be in a run. */
export function typedSample(fields: SampleField[], texts: ReadonlyMap<string, string>): Sample {
  const filled = fields.flatMap(({ name }) =>
    texts.get(name)?.trim() ? [[name, texts.get(name) ?? ""] as const] : [],
  );
  const typed: Record<string, string | undefined> = Object.fromEntries(filled);
  const { input = "", actual_output = "", expected_output, retrieval_context, transcript } = typed;
  const latency = typed.latency_ms ? Number(typed.latency_ms) : undefined;
  const turns = [...paragraphs(transcript ?? ""), input, actual_output];
  return {
    case: {
      input,
      expected_output,
      expected_tools: toolsIn(typed.expected_tools),
      expected_sources: namesIn(typed.expected_sources),
      // {{name}} reads a column before a standard field, so every typed value can stand as one.
      variables: Object.fromEntries(filled),
    },
    answer: {
      actual_output,
      retrieval_context: retrieval_context ? paragraphs(retrieval_context) : null,
      source_ids: namesIn(typed.source_ids),
      tool_calls: toolsIn(typed.tools_called) ?? null,
      latency_ms: latency,
      first_text_ms: latency ?? null,
      cost_usd: typed.cost_usd ? Number(typed.cost_usd) : null,
    },
    transcript: fields.includes(FIELDS_FOR.transcript) ? conversationOf(turns) : null,
  };
}

export function storedSample({ case: stored, answer, transcript }: ResultDetail): Sample | undefined {
  return answer ? { case: stored, answer, transcript } : undefined;
}

/** The last two turns are the input and the answer, whatever came before. */
function conversationOf(turns: string[]): Message[] {
  return turns.map((content, index) => {
    const isUser = index < turns.length - 2 ? index % 2 === 0 : index === turns.length - 2;
    return { role: isUser ? "user" : "assistant", content };
  });
}

function paragraphs(text: string): string[] {
  return nonEmpty(text.split(/\n[^\S\n]*\n/));
}

function toolsIn(text: string | undefined): { name: string }[] | undefined {
  return namesIn(text)?.map((name) => ({ name }));
}

function namesIn(text: string | undefined): string[] | undefined {
  return text === undefined ? undefined : nonEmpty(text.split(/[,\n]/));
}

function nonEmpty(parts: string[]): string[] {
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}
