import { type AppError, invalid } from "../../errors.ts";
import { type Fields, fieldOf, type Value } from "../../exact-json.ts";
import { errorText, markedError } from "../error-text.ts";
import type { JoinedReply } from "../reading.ts";
import { addCounts, type TokenCounts, tokenCounts, usageOf } from "../usage.ts";
import type { Dialect } from "./dialect.ts";
import { isCutObject, isDoneMarker, type StreamEvent } from "./event.ts";
import { anyFits, type Rules, ruleChooser, rulesOf } from "./rules.ts";
import { TextParts } from "./text-parts.ts";
import { ToolCalls } from "./tool-calls.ts";

function reportedError(reason: string): AppError {
  return invalid("stream_error", `The stream reported an error: ${reason}`);
}

export function streamCutOff(advice = ""): AppError {
  return invalid("stream_cut_off", `The stream closed before its end, so the answer is incomplete.${advice}`);
}

/** The value that a dialect's rules see in an event. */
function dataOf({ text, data }: StreamEvent, { plain, normalise }: Dialect): Value {
  if (plain || data === undefined) return text;
  return normalise ? normalise(data) : data;
}

export function isEnd(event: StreamEvent, dialect: Dialect): boolean {
  const { end } = rulesOf(dialect);
  return end.length > 0 ? anyFits(end, event.name, dataOf(event, dialect)) : isDoneMarker(event);
}

export function mayGoOn(event: StreamEvent, dialect: Dialect): boolean {
  return anyFits(rulesOf(dialect).unsure, event.name, dataOf(event, dialect));
}

/** What the event reports as an error, if anything. */
export function errorIn(event: StreamEvent, dialect: Dialect, rules = rulesOf(dialect)): string | null {
  if (rules.error.length === 0 && !dialect.failureIn) return null;
  // Even a stream of plain text reports its error as JSON.
  const data = dialect.plain ? (event.data ?? event.text) : dataOf(event, dialect);
  for (const { rule, fits, find } of rules.error) {
    if (!fits(event.name, data)) continue;
    const reported = find.path(data);
    // A rule with only a path takes the events that have something there.
    if (!reported[0] && !rule.event && !rule.where) continue;
    return reported.length > 0 ? reported.map(errorText).join(" ") : errorText(data);
  }
  return dialect.failureIn?.(data) ?? null;
}

/** Throws `stream_error`, `stream_cut_off` or `response_not_sse`. */
export function joinStream(events: StreamEvent[], dialect: Dialect, needsEnd = true): JoinedReply {
  const last = events.at(-1);
  const reply = joinEvents(events, dialect, (event, rules) => {
    const error = errorIn(event, dialect, rules);
    if (error !== null) throw reportedError(error);
    if (event.data === undefined && !dialect.plain) rejectBrokenJson(event, event === last, dialect);
  });
  // A model may well quote such a marker, but seldom as the last thing that it says.
  const lastText = dialect.name === "custom" ? "" : (events.findLast((event) => !isDoneMarker(event))?.text ?? "");
  const marked = markedError(lastText);
  if (marked !== undefined) throw reportedError(errorText(marked));
  if (needsEnd && dialect.end?.length && !events.findLast((event) => isEnd(event, dialect))) {
    const advice = ` If it never sends the end marker of the ${dialect.name} dialect, set response.dialect.`;
    throw streamCutOff(/^(?:a2a|mcp|ag_ui)$/.test(dialect.name) ? "" : advice);
  }
  if (needsEnd && dialect.name === "json" && saysUnfinished(last)) throw streamCutOff();
  return reply;
}

/** A stream that flags each event as not the last has promised one that is. */
function saysUnfinished(last: StreamEvent | undefined): boolean {
  return ["done", "finished", "is_final", "isFinal"].some((flag) => fieldOf(last?.data, flag) === false);
}

/** Other text between JSON events is a keep-alive; a broken event has lost part of the answer. */
function rejectBrokenJson(event: StreamEvent, isLast: boolean, { name }: Dialect): void {
  const isBroken = name === "custom" ? isLast && isCutObject(event) : /^\s*(?:\{|\[\{|")/.test(event.text ?? "");
  if (!isBroken) return;
  throw isLast ? streamCutOff() : invalid("response_not_sse", "An event of the stream is not valid JSON.");
}

/** The one mapper that every dialect is data for. Without a `check`, it takes what is there, even of a failed reply. */
export function joinEvents(
  events: StreamEvent[],
  dialect: Dialect,
  check?: (event: StreamEvent, rules: Rules) => void,
): JoinedReply {
  const rulesFor = ruleChooser(dialect);
  const [text, thoughts, tools] = [new TextParts(dialect.text), new TextParts(dialect.reasoning), new ToolCalls()];
  const notes: Notes = { refusal: null, cutOff: false, counts: {}, sources: new Set(), asides: new Map() };
  const seen: Value[] = [];
  for (const event of events) {
    if (isDoneMarker(event)) continue;
    const { name, offset } = event;
    const data = dataOf(event, dialect);
    const rules = rulesFor(data);
    check?.(event, dialect.plain ? rulesFor(event.data ?? data) : rules);
    if (event.text === null) continue;
    seen.push(dialect.plain || event.data === undefined ? event.text : event.data);
    if (event.data === undefined && !dialect.plain && dialect.name !== "custom") continue;
    text.take(rules.text, name, data, offset);
    thoughts.take(rules.reasoning, name, data, offset);
    if (tools.take(rules.tool_calls, name, data) || anyFits(rules.breaks, name, data)) {
      text.startLine();
      thoughts.startLine();
    }
    takeNotes(notes, rules, name, data);
  }

  const asides = [...notes.asides]
    .map(([id, keep]) => [text.remove(id), keep] as const)
    .map(([said, keep]) => keep && said);
  const reasoning = [thoughts.result({ ...dialect, keep: "all_parts", partsApart: true })?.text, ...asides].filter(
    Boolean,
  );
  const answer = text.result(dialect);
  const toolCalls = tools.result();
  const usage = usageOf(notes.counts);
  const fields: Fields = {};
  // Where nothing was understood there is no `content`, so that a wrong dialect is never scored as an empty answer.
  if (answer || notes.refusal !== null || notes.cutOff || toolCalls.length > 0)
    fields.content = answer?.text || (notes.refusal ?? "");
  if (reasoning.length > 0) fields.reasoning = reasoning.join("\n");
  if (toolCalls.length > 0) fields.tool_calls = toolCalls;
  if (notes.sources.size > 0) fields.sources = [...notes.sources];
  if (usage) fields.usage = usage as Fields;
  if (notes.model) fields.model = notes.model;
  if (notes.data !== undefined) fields.data = notes.data;
  fields.events = seen;
  return {
    dialect: dialect.name,
    fields,
    refusal: notes.refusal !== null,
    cutOff: notes.cutOff,
    firstTextOffset: answer?.text ? answer.offset : null,
  };
}

/** What a reply says beside its text and tool calls. */
interface Notes {
  refusal: string | null;
  cutOff: boolean;
  counts: TokenCounts;
  model?: string;
  data?: Value;
  sources: Set<string>;
  /** By the id of a part, whether it is kept as reasoning. */
  asides: Map<string, boolean>;
}

function takeNotes(notes: Notes, rules: Rules, name: string, data: Value): void {
  for (const { fits, find } of rules.model) {
    const [model] = find.path(data);
    if (model && typeof model === "string" && fits(name, data)) notes.model = model;
  }
  for (const { rule, fits, find } of rules.usage) {
    for (const found of fits(name, data) ? find.path(data).map(tokenCounts) : [])
      notes.counts = rule.mode === "add" ? addCounts(notes.counts, found) : { ...notes.counts, ...found };
  }
  for (const { rule, fits, find } of rules.refusal) {
    const [piece] = find.path(data);
    if ((rule.path === undefined || piece) && fits(name, data))
      notes.refusal = (notes.refusal ?? "") + (typeof piece === "string" ? piece : "");
  }
  for (const { fits, find } of rules.sources) {
    if (!fits(name, data)) continue;
    for (const passage of find.path(data).map(passageOf)) if (passage) notes.sources.add(passage);
  }
  for (const { rule, fits, find } of rules.asides) {
    const [id] = fits(name, data) ? find.part(data) : [];
    if (typeof id === "string") notes.asides.set(id, rule.keep ?? false);
  }
  for (const { fits, find } of rules.data)
    notes.data = (fits(name, data) ? find.path(data)[0] : undefined) ?? notes.data;
  notes.cutOff ||= anyFits(rules.cut_off, name, data);
}

/** A source's text, or else its title and address. */
function passageOf(source: Value): string {
  if (typeof source === "string") return source;
  const texts = (...names: string[]): string[] =>
    names
      .map((name) => fieldOf(source, name))
      .filter((value): value is string => typeof value === "string" && value !== "");
  const [text] = texts("text", "content", "page_content", "pageContent", "snippet", "cited_text");
  return text ?? texts("title", "filename", "url", "uri").join("\n");
}
