import { type AppError, invalid } from "../../errors.ts";
import type { Fields, Value } from "../../exact-json.ts";
import { errorText } from "../error-text.ts";
import type { JoinedStream } from "../reading.ts";
import { addCounts, type TokenCounts, tokenCounts, usageOf } from "../usage.ts";
import { type Dialect, dataOf, RuleReader, type Selector } from "./dialect.ts";
import { isCutObject, isDoneMarker, type StreamEvent } from "./event.ts";
import { TextParts } from "./text-parts.ts";
import { ToolCalls } from "./tool-calls.ts";

/** The built-in dialects' paths are parsed once; a user's are kept only as long as their dialect is. */
const readers = new WeakMap<Dialect, RuleReader>();

function readerFor(dialect: Dialect): RuleReader {
  const reader = readers.get(dialect) ?? new RuleReader();
  readers.set(dialect, reader);
  return reader;
}

export function streamCutOff(advice = ""): AppError {
  return invalid("stream_cut_off", `The stream closed before its end, so the answer is incomplete.${advice}`);
}

export function hasEnded(events: StreamEvent[], dialect: Dialect): boolean {
  const reader = readerFor(dialect);
  const ends = (event: StreamEvent): boolean =>
    dialect.end?.length
      ? dialect.end.some((rule) => reader.fits(rule, event.name, dataOf(event, dialect)))
      : isDoneMarker(event);
  return events.findLast(ends) !== undefined;
}

/** The one mapper that every dialect is data for. Throws `stream_error`, `stream_cut_off` or `response_not_sse`. */
export function joinStream(events: StreamEvent[], dialect: Dialect): JoinedStream {
  const reader = readerFor(dialect);
  const text = new TextParts(reader);
  const tools = new ToolCalls(reader);
  const seen: Value[] = [];
  const refusal = { marked: false, text: "" };
  let counts: TokenCounts = {};
  let model: Value | undefined;

  for (const event of events) {
    if (isDoneMarker(event)) continue;
    const data = dataOf(event, dialect);
    const fitting = <Rule extends Selector>(rules: Rule[] = []): Rule[] =>
      rules.filter((rule) => reader.fits(rule, event.name, data));

    // Even a stream of plain text reports its error as JSON.
    const asJson = event.data ?? data;
    for (const rule of dialect.error?.filter((rule) => reader.fits(rule, event.name, asJson)) ?? []) {
      const reported = reader.first(asJson, rule.path);
      // A rule with only a path takes the events that have something there.
      if (!reported && !rule.event && !rule.where) continue;
      throw invalid("stream_error", `The stream reported an error: ${errorText(reported ?? asJson)}`);
    }
    if (event.text === null) continue;
    seen.push(data);
    if (event.data === undefined && !dialect.plain && dialect.name !== "custom") {
      rejectBrokenJson(event, event === events.at(-1));
      continue;
    }
    if (event.data === undefined && event === events.at(-1) && !dialect.plain && isCutObject(event))
      throw streamCutOff();
    for (const rule of fitting(dialect.text)) text.take(rule, data, event.offset);
    for (const rule of fitting(dialect.tool_calls)) tools.take(rule, data);
    for (const rule of fitting(dialect.model)) model = reader.first(data, rule.path) || model;
    for (const rule of fitting(dialect.usage)) {
      const found = tokenCounts(reader.first(data, rule.path));
      counts = rule.mode === "add" ? addCounts(counts, found) : { ...counts, ...found };
    }
    for (const rule of fitting(dialect.refusal)) {
      const piece = reader.first(data, rule.path);
      if (typeof piece === "string") refusal.text += piece;
      refusal.marked ||= rule.path === undefined || Boolean(piece);
    }
  }
  if (dialect.end?.length && !hasEnded(events, dialect)) {
    throw streamCutOff(` If it never sends the end marker of the ${dialect.name} dialect, set response.dialect.`);
  }

  const answer = text.result(dialect);
  const toolCalls = tools.result();
  const usage = usageOf(counts);
  const fields: Fields = {};
  // Where nothing was understood there is no `content`, so that a wrong dialect is never scored as an empty answer.
  if (answer || refusal.marked || toolCalls.length > 0) fields.content = answer?.text || refusal.text;
  if (toolCalls.length > 0) fields.tool_calls = toolCalls;
  if (usage) fields.usage = usage;
  if (typeof model === "string") fields.model = model;
  fields.events = seen;
  return {
    dialect: dialect.name,
    fields,
    refusal: refusal.marked,
    firstTextOffset: answer?.text ? answer.offset : null,
  };
}

/** Other text between JSON events is a keep-alive; a broken event has lost part of the answer. */
function rejectBrokenJson(event: StreamEvent, isLast: boolean): void {
  if (!/^\s*(?:\{|\[\{|")/.test(event.text ?? "")) return;
  throw isLast ? streamCutOff() : invalid("response_not_sse", "An event of the stream is not valid JSON.");
}
