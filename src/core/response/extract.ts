import type { Answer } from "../contracts/answer.ts";
import type { ToolCall } from "../contracts/case.ts";
import { type AppError, invalid } from "../errors.ts";
import { fieldOf, isFields, textOf, toJson, tryParseExact, type Value } from "../exact-json.ts";
import { select } from "../paths/select.ts";
import { isEmptyOrMarkup } from "../paths/suggest.ts";
import type { Path } from "../paths/syntax.ts";
import { answerText, thoughtsIn } from "./answer-text.ts";
import { errorText } from "./error-text.ts";
import { formatAdvice, formatHint } from "./format-hint.ts";
import { joinTexts } from "./join-texts.ts";
import type { CompiledMapping } from "./mapping.ts";
import { inFallbacks, type JoinedReply, type Reading, readList, readPath } from "./reading.ts";
import { type Spoken, splitReasoning } from "./reasoning-tags.ts";
import { reportedFailure } from "./reported-failure.ts";
import { isAside } from "./streams/event-role.ts";
import { repeatedWhole } from "./streams/text-parts.ts";
import { suggestField } from "./suggest-fields.ts";
import { tokenCounts, usageOf } from "./usage.ts";
import { readWholeReply, replyError } from "./whole-reply.ts";

/** The part of an answer that the body alone decides. */
export type Extracted = Omit<Answer, "latency_ms" | "first_text_ms" | "cost_usd">;

/** Throws `reply_error`, `no_match` or `answer_path_missing`: a body without an answer is never scored. */
export function extractAnswer(reading: Reading, mapping: CompiledMapping): Extracted {
  const { paths } = mapping;
  const reply = reading.stream ?? readWholeReply(reading.root);
  const known = (name: string): Value | undefined => fieldOf(reply?.fields, name) ?? fieldOf(reading.root, name);
  const read = (path: Path | undefined, fallback?: Value): Value | null =>
    (path ? readPath(reading, path) : fallback) ?? null;
  const text = (value: Value | null): string | null => (value === null ? null : textOf(value));

  const { answer, reasoning, refusal, unfinished } = findSpoken(reading, mapping, reply);
  const named = paths.reasoning && readList(reading, paths.reasoning)?.map(textOf);
  return {
    actual_output: answer,
    reasoning: named ? joinTexts(named) : reasoning,
    refusal: refusal || (reply?.refusal ?? false),
    cut_off: unfinished || (reply?.cutOff ?? false),
    retrieval_context: (paths.retrieval_context && readList(reading, paths.retrieval_context)?.map(textOf)) ?? null,
    ...(paths.source_ids && { source_ids: readList(reading, paths.source_ids)?.map(sourceIdOf) ?? null }),
    tool_calls: findToolCalls(reading, reply, paths.tools_called),
    token_usage: usageOf(tokenCounts(read(paths.token_usage, known("usage")))),
    system_prompt: text(read(paths.system_prompt)),
    model: text(
      read(
        paths.model,
        [known("model"), known("model_used")].find((name) => typeof name === "string"),
      ),
    ),
    trace: toJson(read(paths.trace)),
    custom: Object.fromEntries(mapping.custom.map(([name, path]) => [name, toJson(read(path))])),
  };
}

function findSpoken(
  reading: Reading,
  mapping: CompiledMapping,
  reply: JoinedReply | undefined,
): Spoken & { refusal: boolean } {
  const path = mapping.paths.actual_output;
  const output = findOutput(reading, mapping);
  const beside = path && "steps" in path ? select(reading.root, path.steps.slice(0, -1)) : undefined;
  const [content, thought] = ["content", "reasoning"].map((name) => stringAt(reply?.fields, name));
  let said = output === undefined ? undefined : (answerText(output, reading, path) ?? textOf(output));

  const reported = reading.stream ? undefined : reportedFailure(reading.root, said, path);
  if (reported !== undefined) throw replyError(errorText(reported));
  // Chat APIs leave `content` null when the model refuses, and put its words in `refusal` beside it.
  const refusal = !said && fieldOf(beside, "content") === null ? stringAt(beside, "refusal") : undefined;
  // A refusal, or a turn that only calls tools, has no text where the path looks.
  if (!said && (refusal || reply?.refusal || content === "")) said = refusal || content;
  // A path such as `parts[0].text` meets the reasoning whenever the model has any.
  const first = [output].flat()[0];
  if (!reading.stream && first && typeof first === "string" && thought?.startsWith(first) && !content?.includes(first))
    said = content;
  if (said === undefined) throw noAnswer(reading, mapping);

  const spoken = splitReasoning(said);
  const searched = path && "pattern" in path ? splitReasoning(proseOf(reading)).reasoning : null;
  const apart = thought ?? REASONING_FIELDS.map((name) => stringAt(beside, name)).find(Boolean);
  const thoughts = [apart ?? joinTexts(thoughtsIn(output ?? null)), searched ?? spoken.reasoning].filter(Boolean);
  return { ...spoken, reasoning: thoughts.join("\n") || null, refusal: Boolean(refusal) };
}

const REASONING_FIELDS = ["reasoning_content", "reasoning", "thinking"];

function stringAt(value: Value | undefined, name: string): string | undefined {
  const found = fieldOf(value, name);
  return typeof found === "string" ? found : undefined;
}

/** All that the model wrote, if the reply is nothing else. */
function proseOf({ stream, root }: Reading): string {
  return stringAt(stream?.fields, "content") ?? (typeof root === "string" ? root : "");
}

/** `null` is no answer. Without a path, the answer is a stream's joined text, or a body that is nothing but text. */
export function findOutput(reading: Reading, { paths, format }: CompiledMapping): Value | undefined {
  const path = paths.actual_output;
  if (path && "pattern" in path) {
    const { answer, reasoning } = splitReasoning(proseOf(reading));
    if (reasoning !== null) return path.pattern.first(answer)?.capture;
  }
  // `$` once stood for all of a stream that `auto` took for text.
  const isAllText = format === "auto" && path && "steps" in path && path.steps.length === 0;
  if (reading.stream && (!path || isAllText)) return fieldOf(reading.stream.fields, "content");
  if (path && "steps" in path && reading.fallbacks && select(reading.root, path.steps) === undefined) {
    // What several frames have in one place are the pieces of the answer.
    const pieces = inFallbacks(
      { ...reading, fallbacks: reading.fallbacks.filter((each) => !isAside(each)) },
      path.steps,
    );
    if (pieces.length > 0 && pieces.every((piece) => typeof piece === "string"))
      return repeatedWhole(pieces) ?? pieces.join("");
  }
  if (path) {
    const value = readPath(reading, path) ?? undefined;
    return Array.isArray(value) && value.length > 0 && value.every((item) => item === null) ? undefined : value;
  }
  if (format === "text") return reading.body;
  if (Array.isArray(reading.root) || isFields(reading.root)) return undefined;
  return reading.root === reading.body && !isProse(reading.body) ? undefined : (reading.root ?? undefined);
}

function isProse(body: string): boolean {
  const hint = formatHint(body, "auto");
  return hint !== "sse" && hint !== "ndjson" && !isEmptyOrMarkup(body);
}

function noAnswer(reading: Reading, { paths, format }: CompiledMapping): AppError {
  const [likely] = suggestField(reading, "actual_output");
  const advice =
    formatAdvice(reading.body, format) ||
    unreadAdvice(reading, format) ||
    (likely ? ` It may be at ${likely.path}.` : "");
  const dialect =
    reading.stream && format !== "events" && fieldOf(reading.stream.fields, "content") === undefined
      ? " If the stream is in a dialect of its own, describe it in response.dialect."
      : "";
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
function findToolCalls(reading: Reading, reply: JoinedReply | undefined, path: Path | undefined): ToolCall[] | null {
  const streamed = fieldOf(reply?.fields, "tool_calls");
  const known = Array.isArray(streamed) ? streamed.map(toolCallOf) : null;
  if (!path) return known ?? (reply && !["json", "text", "a2a", "mcp"].includes(reply.dialect) ? [] : null);
  const found = (readList(reading, path) ?? []).filter((item) => item !== "").map(toolCallOf);
  // A path to the names of a stream's calls keeps their arguments.
  return known?.length === found.length && known.every((call, index) => call.name === found[index]?.name)
    ? known
    : found;
}

function toolCallOf(item: Value): ToolCall {
  const call =
    ["function", "tool", "functionCall", "function_call", "toolUse"]
      .map((name) => fieldOf(item, name))
      .find(isFields) ?? item;
  const first = (...names: string[]): Value | undefined =>
    names.map((name) => fieldOf(call, name)).find((value) => value !== undefined);
  const name = textOf(first("name", "tool", "tool_name", "toolName") ?? item);
  const given = first(
    "arguments",
    "args",
    "input",
    "parameters",
    "params",
    "input_parameters",
    "tool_input",
    "toolInput",
  );
  if (given === undefined) return { name };
  const parsed = typeof given === "string" ? (tryParseExact(given) ?? given) : given;
  // Dify puts each tool's input under its name.
  const keyed = given === fieldOf(call, "tool_input") ? fieldOf(parsed, name) : undefined;
  return { name, arguments: toJson(isFields(keyed) ? keyed : parsed) };
}
