import type { Answer } from "../contracts/answer.ts";
import type { ToolCall } from "../contracts/case.ts";
import { type AppError, invalid } from "../errors.ts";
import { fieldOf, isFields, textOf, toJson, tryParseExact, type Value } from "../exact-json.ts";
import { select } from "../paths/select.ts";
import { isEmptyOrMarkup, suggestPaths } from "../paths/suggest.ts";
import type { Path } from "../paths/syntax.ts";
import { formatAdvice, formatHint } from "./format-hint.ts";
import type { CompiledMapping } from "./mapping.ts";
import { type Reading, readList, readPath } from "./reading.ts";
import { tokenCounts, usageOf } from "./usage.ts";

/** The part of an answer that the body alone decides. */
export type Extracted = Omit<Answer, "latency_ms" | "first_text_ms" | "cost_usd">;

/** Throws `no_match` or `answer_path_missing`: a body without an answer is never scored. */
export function extractAnswer(reading: Reading, mapping: CompiledMapping): Extracted {
  const { paths } = mapping;
  const top = reading.stream?.fields ?? reading.root;
  const read = (path: Path | undefined, fallback?: Value): Value | null =>
    (path ? readPath(reading, path) : fallback) ?? null;
  const text = (value: Value | null): string | null => (value === null ? null : textOf(value));

  const output = findOutput(reading, mapping);
  const refusal = output === undefined ? refusalBeside(reading, paths.actual_output) : undefined;
  const answer = output ?? refusal;
  if (answer === undefined) throw noAnswer(reading, mapping);
  return {
    actual_output: textOf(answer),
    refusal: refusal !== undefined || (reading.stream?.refusal ?? false),
    retrieval_context: (paths.retrieval_context && readList(reading, paths.retrieval_context)?.map(textOf)) ?? null,
    ...(paths.source_ids && { source_ids: readList(reading, paths.source_ids)?.map(sourceIdOf) ?? null }),
    tool_calls: findToolCalls(reading, paths.tools_called),
    token_usage: usageOf(tokenCounts(read(paths.token_usage, fieldOf(top, "usage")))),
    system_prompt: text(read(paths.system_prompt)),
    model: text(
      read(
        paths.model,
        [fieldOf(top, "model"), fieldOf(top, "model_used")].find((name) => typeof name === "string"),
      ),
    ),
    trace: toJson(read(paths.trace)),
    custom: Object.fromEntries(mapping.custom.map(([name, path]) => [name, toJson(read(path))])),
  };
}

/** `null` is no answer. Without a path, the answer is a stream's joined text, or a body that is nothing but text. */
export function findOutput(reading: Reading, { paths, format }: CompiledMapping): Value | undefined {
  if (paths.actual_output) {
    const value = readPath(reading, paths.actual_output) ?? undefined;
    return Array.isArray(value) && value.length > 0 && value.every((item) => item === null) ? undefined : value;
  }
  if (reading.stream) return fieldOf(reading.stream.fields, "content");
  if (format === "text") return reading.body;
  if (Array.isArray(reading.root) || isFields(reading.root)) return undefined;
  return reading.root === reading.body && !isProse(reading.body) ? undefined : (reading.root ?? undefined);
}

function isProse(body: string): boolean {
  const hint = formatHint(body, "auto");
  return hint !== "sse" && hint !== "ndjson" && !isEmptyOrMarkup(body);
}

/** Chat APIs leave `content` null when the model refuses, and put its words in `refusal` beside it. */
function refusalBeside(reading: Reading, path: Path | undefined): string | undefined {
  if (!path || !("steps" in path)) return undefined;
  const parent = select(reading.root, path.steps.slice(0, -1));
  const refusal = fieldOf(parent, "refusal");
  return fieldOf(parent, "content") === null && typeof refusal === "string" && refusal ? refusal : undefined;
}

function noAnswer(reading: Reading, { paths, format }: CompiledMapping): AppError {
  const [likely] = suggestPaths(reading.stream?.fields ?? reading.root, "actual_output");
  const advice =
    formatAdvice(reading.body, format) ||
    unreadAdvice(reading, format) ||
    (likely ? ` It may be at ${likely.path}.` : "");
  const dialect =
    reading.stream && !likely ? " If the stream is in a dialect of its own, describe it in response.dialect." : "";
  return paths.actual_output
    ? invalid(
        "no_match",
        `The answer path ${paths.actual_output.source} has no match in the response.${advice}${dialect}`,
      )
    : invalid("answer_path_missing", `Set response.actual_output to say where the answer is.${advice}${dialect}`);
}

/** `auto` takes what is not JSON for text, in which no field can be found. */
function unreadAdvice({ body, root }: Reading, format: CompiledMapping["format"]): string {
  if (format !== "auto" || root !== body || !isEmptyOrMarkup(body)) return "";
  return body.trim() ? " The body is not valid JSON." : " The body is empty.";
}

/** A path to the sources themselves means their ids. */
function sourceIdOf(source: Value): string {
  return textOf(fieldOf(source, "id") ?? source);
}

/** An agent that called no tool often leaves the list out, so with a path, no match means none were called. */
function findToolCalls(reading: Reading, path: Path | undefined): ToolCall[] | null {
  const streamed = fieldOf(reading.stream?.fields, "tool_calls");
  const known = Array.isArray(streamed) ? streamed.map(toolCallOf) : null;
  if (!path) return known ?? (reading.stream && !["json", "text"].includes(reading.stream.dialect) ? [] : null);
  const found = (readList(reading, path) ?? []).filter((item) => item !== "").map(toolCallOf);
  // A path to the names of a stream's calls keeps their arguments.
  return known?.length === found.length && known.every((call, index) => call.name === found[index]?.name)
    ? known
    : found;
}

function toolCallOf(item: Value): ToolCall {
  const call = [fieldOf(item, "function"), fieldOf(item, "tool")].find(isFields) ?? item;
  const first = (...names: string[]): Value | undefined =>
    names.map((name) => fieldOf(call, name)).find((value) => value !== undefined);
  const name = textOf(first("name", "tool", "tool_name", "toolName") ?? item);
  const given = first("arguments", "args", "input", "parameters");
  if (given === undefined) return { name };
  return { name, arguments: toJson(typeof given === "string" ? (tryParseExact(given) ?? given) : given) };
}
