import { fieldOf, isFields, type Value } from "../../exact-json.ts";
import { passes } from "../../paths/filter.ts";
import type { Filter } from "../../paths/syntax.ts";
import { dialectOfEvents, parseEventsOrJson } from "../formats/events.ts";
import type { Dialect } from "./dialect.ts";
import { eventOf, isDoneMarker, type StreamEvent } from "./event.ts";
import { isAside, isAsideKind, isBusy, isEndKind, kindsOf } from "./event-role.ts";
import { errorIn, isEnd, mayGoOn } from "./join.ts";
import { type Rules, ruleChooser } from "./rules.ts";

/** `likely`: it looks whole, but only silence can tell. */
export type Completion = "open" | "likely" | "ended";

const END_TEXT = /^(?:\[(?:DONE|END|EOS)\]|<\|?(?:END|EOS|EOT|DONE)\|?>|__(?:END|DONE)__)$/i;
const END_FLAGS = ["done", "final", "is_final", "isFinal", "finished", "end", "complete", "last"];
const PIECE_KIND = /token|delta|chunk|partial|stream|start|begin/i;
const PIECE_FIELDS = ["token", "delta", "chunk", "v"];
const ANSWER_FIELDS = ["answer", "reply", "response", "output", "result"];
const ID_FIELD = /^(?:conversation|session|thread|chat|message|request|connection|run)_?id$/i;
const WORK_KIND = /^(?:typing|progress|step|think|thought|reasoning|tool|function_call)/;
const TRAILING_OFF = /(?:\.\.\.|[…:,] ?|\w )$/;
const PROMISE =
  /\b(?:(?:let me|I.ll|I will) (?:check|look|see|search|find)|(?:one|a) (?:moment|second)|hold on|please wait)\b/i;
const SENTENCE_END = /[.!?。！？]\s?$/;
const RECOGNITIONS = 40;

/** One answer's WebSocket frames as they come. They are kept as server-sent events, for the readers of streams. */
export class Frames {
  body = "";
  readonly events: StreamEvent[] = [];
  completion: Completion = "open";
  /** It ended with a marker, so this server's other answers must too. */
  wasMarked = false;
  /** The one frame that it has is named as an answer. */
  isNamedWhole = false;
  /** Its kind, its keys, and whether its text ends a sentence: what tells a server's answers from its other frames. */
  shape = "";
  /** Its text leads on to more, as "Let me check…" does. */
  trailsOff = false;
  endsSentence = false;
  /** The latest frame says that the system is still working. */
  isAtWork = false;
  /** Frames that may hold the answer, and those that came after the last of them. */
  said = 0;
  trailing = 0;
  readonly #allowed: Dialect[] | null;
  readonly #doneWhen: Filter | null;
  readonly #kinds = new Set<unknown>();
  #dialect: { dialect: Dialect; rulesFor(data: Value): Rules } | undefined;
  #wholes = 0;

  constructor(allowed: Dialect[] | null, doneWhen: Filter | null) {
    this.#allowed = allowed;
    this.#doneWhen = doneWhen;
  }

  /** The dialect's own end marker is awaited, however long it takes. */
  get hasKnownEnd(): boolean {
    return this.#doneWhen !== null || Boolean(this.#dialect?.dialect.end?.length);
  }

  add(frame: string): void {
    // Some servers pass a stream's events on as they are.
    const events = /^(?:event|data): /.test(frame) ? parseEventsOrJson(frame) : [eventOf("message", frame, 0)];
    for (const event of events) if (this.completion !== "ended") this.#take(event);
  }

  #take(given: StreamEvent): void {
    const isMarked = this.#doneWhen ? passes(given.data ?? given.text, this.#doneWhen) : undefined;
    const isBareEnd = given.data === undefined && (isMarked ?? END_TEXT.test(given.text?.trim() ?? ""));
    // Alone, it is the last answer's second marker.
    if (isBareEnd && this.events.length === 0) return;
    const event = isBareEnd ? eventOf(given.name, "[DONE]", 0) : given;
    this.body += `${event.name === "message" ? "" : `event: ${event.name}\n`}data: ${(event.text ?? "").replace(/\r\n?|\n/g, "\ndata: ")}\n\n`;
    event.offset = this.body.length;
    this.events.push(event);

    const [kind] = kindsOf(event.data);
    const { dialect, rulesFor } = this.#recognise(kind);
    const rules = dialect.normalise ? undefined : rulesFor(event.data ?? event.text);
    const isSaid = !isAsideFrame(event, kind);
    this.said += isSaid ? 1 : 0;
    this.isAtWork = !isSaid && (WORK_KIND.test(kind ?? event.name) || isBusy(event.data));
    this.trailing = isSaid ? 0 : this.trailing + 1;
    if (errorIn(event, dialect, rules) !== null) this.completion = "ended";
    else if (isMarked ?? (isDoneMarker(event) || this.#ends(event, kind, dialect)))
      [this.completion, this.wasMarked] = ["ended", true];
    else if (isMarked === undefined && dialect.end?.length) this.#weighVendor(event, dialect);
    else if (isMarked === undefined && (isSaid || PIECE_KIND.test(kind ?? ""))) this.#weigh(event, kind);
  }

  #recognise(kind: unknown): { dialect: Dialect; rulesFor(data: Value): Rules } {
    const isNews = this.events.length <= 3 || (!this.#kinds.has(kind) && this.#kinds.size < RECOGNITIONS);
    if (this.#dialect && !isNews) return this.#dialect;
    this.#kinds.add(kind);
    const dialect = dialectOfEvents(this.events, this.#allowed);
    if (this.#dialect?.dialect !== dialect) this.#dialect = { dialect, rulesFor: ruleChooser(dialect) };
    return this.#dialect;
  }

  #ends(event: StreamEvent, kind: string | undefined, dialect: Dialect): boolean {
    if (dialect.end?.length) return isEnd(event, dialect) && !mayGoOn(event, dialect);
    const { data, name } = event;
    const label = kind ?? fieldOf(data, "status") ?? name;
    if (typeof label === "string" && isEndKind(label)) return kind !== undefined || !isAside(data);
    return !isAsideKind(kind ?? "") && END_FLAGS.some((flag) => fieldOf(data, flag) === true);
  }

  /** Over a socket, a vendor's stream often lacks the marker that follows its finish reason. */
  #weighVendor(event: StreamEvent, dialect: Dialect): void {
    const [choice] = [fieldOf(event.data, "choices")].flat();
    if (isEnd(event, dialect) || fieldOf(choice, "finish_reason")) this.completion = "likely";
    else if (choice || dialect.name !== "openai_chat") this.completion = "open";
  }

  #weigh({ data, text }: StreamEvent, kind: string | undefined): void {
    const has = (names: string[]): boolean => names.some((name) => fieldOf(data, name) !== undefined);
    const isPiece = PIECE_KIND.test(kind ?? "") || has(PIECE_FIELDS) || has(END_FLAGS) || isBusy(data);
    this.#wholes += isPiece ? 0 : 1;
    this.isNamedWhole = has(ANSWER_FIELDS) || ANSWER_FIELDS.includes(kind ?? "");
    const followsPieces = this.said > 1;
    this.completion = !isPiece && this.#wholes === 1 && (!followsPieces || this.isNamedWhole) ? "likely" : "open";
    if (this.completion === "open") return;
    const texts = isFields(data) ? Object.values(data).filter((each) => typeof each === "string") : [text ?? ""];
    const ends = (pattern: RegExp): boolean => texts.some((each) => pattern.test(each.slice(-3)));
    this.trailsOff = ends(TRAILING_OFF) || texts.some((each) => each.length < 120 && PROMISE.test(each));
    this.endsSentence = ends(SENTENCE_END);
    this.shape = JSON.stringify([kind, isFields(data) && Object.keys(data).slice(0, 20), this.endsSentence]);
  }
}

/** So is a frame that has nothing but ids, or fields that are named as asides are. */
function isAsideFrame({ data, name }: StreamEvent, kind: string | undefined): boolean {
  if (isAside(data) || kind !== undefined) return isAside(data);
  const isNote = (key: string): boolean => isAsideKind(key) || ID_FIELD.test(key);
  return isAsideKind(name) || (isFields(data) && Object.keys(data).every(isNote));
}
