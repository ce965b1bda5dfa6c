import type { StandardField } from "../contracts/connector.ts";
import type { Suggestion } from "../contracts/connector-test.ts";
import { LIST_FIELDS } from "../contracts/constants.ts";
import { fieldOf, isFields, textOf, type Value } from "../exact-json.ts";
import { parsePath } from "./parse.ts";
import { select } from "./select.ts";
import { formatPath } from "./syntax.ts";

/** A place in the tree. `null` among its keys stands for every item of a list. */
interface Place {
  keys: (string | null)[];
  /** The names among the keys, in lower case and without separators. */
  names: string[];
  value: Value;
  /** The path with its lists' items chosen by role or type, for where neither the first nor the last will do. */
  byKind: string;
  /** In reasoning, in a tool's call or result, or in what the user said. */
  isAside: boolean;
  /** Has a sibling named `data`, as the note in an envelope does. */
  isBesideData?: boolean;
}

const MAX_PLACES = 2000;
const MAX_ITEMS = 20;
const MAX_SUGGESTIONS = 5;
const MAX_PATH_LENGTH = 300;

const ANSWER = /^(?:final)?(?:answer|reply|response|output|completion|generatedtext|outputtext|result)$/;
const TEXT = /text$|content$|^(?:message|body|chunk|passage|snippet|summary|markdown|value)$|markdown$/;
const CONTEXT = /source|context|document|^docs$|passage|chunk|citation|retriev|reference|^hits$/;
const TOOL = /tool|function|action/;
const NOT_AN_ANSWER =
  /^(?:u?u?id|role|type|object|status|state|model.*|.*reason.*|thought|thinking|question|query|input|.*prompt|url|error|events|usage|.*fingerprint|created.*|steps|trace)$/;
const ASIDE_KIND =
  /^(?:reasoning|thinking|user|human|system|developer|tool|function|observation)|tool.?(?:use|call|result)|_call/i;
const OF_A_TOOL =
  /^(?:tools?|functions?|observations?|intermediatesteps)$|^(?:tool|function)(?:call|use|result|output|response|invocation)/;
const THOUGHT = /^(?:reasoning(?:content)?|thinking|thoughts?)$/;
const STATUS_WORD = /^(?:ok|success(?:ful)?|done|completed|queued|pending|accepted)$/i;

const last = (place: Place): string => place.names.at(-1) ?? "";
const isText = (place: Place): boolean => typeof place.value === "string";
const within = (place: Place, name: RegExp): boolean => place.names.some((each) => name.test(each));

/** How likely a place is to be each field. Zero or less is not suggested. */
const LIKELIHOOD: Record<StandardField, (place: Place) => number> = {
  actual_output: answerLikelihood,
  retrieval_context: (place) => {
    if (!isText(place) || !within(place, CONTEXT)) return 0;
    return TEXT.test(last(place)) ? 2 : Number(CONTEXT.test(last(place)));
  },
  source_ids: (place) => {
    if (isFields(place.value) || Array.isArray(place.value) || !place.keys.includes(null)) return 0;
    return within(place, CONTEXT)
      ? /ids?$/.test(last(place))
        ? 2
        : Number(/^(?:ur[il]|source|path)$/.test(last(place)))
      : 0;
  },
  tools_called: (place) => {
    if (!isText(place) || !place.keys.includes(null) || !within(place, TOOL)) return 0;
    return /name$/.test(last(place)) ? 2 : Number(/^tools?(?:called|used|calls)?$/.test(last(place)));
  },
  reasoning: (place) => Number(isText(place) && THOUGHT.test(last(place))),
  token_usage: ({ value }) =>
    Number(isFields(value) && Object.keys(value).some((key) => /.tokens$|TokenCount$/i.test(key))),
  system_prompt: (place) => Number(isText(place) && /^system(?:prompt|message)?$/.test(last(place))),
  model: (place) => Number(isText(place) && /^model(?:used|name|id|version)?$/.test(last(place))),
  trace: (place) => Number(Array.isArray(place.value) && /trace|steps$|spans|pipeline/.test(last(place))),
};

/** What a body that could only be read as text may also be: nothing, broken JSON or a web page. */
export function isEmptyOrMarkup(body: string): boolean {
  return /^\s*(?:$|\{|\[\s*\{|<!doctype html|<html)/i.test(body);
}

function answerLikelihood(place: Place): number {
  const { value, names } = place;
  if (Array.isArray(value) || isFields(value) || value === null) return 0;
  if (place.isAside || within(place, OF_A_TOOL) || within(place, THOUGHT)) return 0;
  const named = (ANSWER.test(last(place)) ? 8 : 0) + (TEXT.test(last(place)) ? 6 : 0);
  if (typeof value !== "string") return named / 2;
  if (place.keys.length === 0 && isEmptyOrMarkup(value)) return 0;
  const isOther = [NOT_AN_ANSWER, CONTEXT, TOOL].some((name) => within(place, name));
  const beside = isOther ? -9 : 0;
  const under = names.slice(0, -1).some((name) => ANSWER.test(name) || name === "choices") ? 3 : 0;
  const isNote = STATUS_WORD.test(value) || (place.isBesideData && /^(?:message|msg)$/.test(last(place)));
  return (1 + named + beside + under + (value.includes(" ") ? 1.5 : 0) - names.length / 10) / (isNote ? 10 : 1);
}

/** Likely paths for a field, best first. Each finds a value in `root`; an answer is never the `question`. */
export function suggestPaths(root: Value, field: StandardField, question?: string): Suggestion[] {
  const wantsList = LIST_FIELDS.includes(field);
  const all = places(root);
  const ranked = all
    .map((place) => ({ place, likelihood: LIKELIHOOD[field](place) }))
    .filter(({ likelihood }) => likelihood > 0)
    .sort((a, b) => b.likelihood - a.likelihood);
  const suggestions = new Map<string, Suggestion>();
  for (const { place } of ranked) {
    // A history's newest message is its last; of other lists, the first item is the main one.
    const item = within(place, /^(?:messages|history|output)$/) || place.keys[0] === null ? -1 : 0;
    const spellings = wantsList ? [null] : [item, -1 - item];
    const spelled = spellings.map((index) => place.keys.map((key) => key ?? index));
    const isAnswer = field === "actual_output";
    const paths = spelled.filter((keys) => !isAnswer || !crossesAside(root, keys)).map(formatPath);
    const found = [...paths, ...(isAnswer && place.byKind ? [place.byKind.replace(/^\./, "")] : [])]
      .map((path) => preview(root, path, isAnswer ? question : undefined))
      .find((suggestion) => suggestion !== null);
    if (found) suggestions.set(found.path, found);
    if (suggestions.size === MAX_SUGGESTIONS) break;
  }
  return [...suggestions.values()];
}

/** The object around `source`, if that is one field of a record, such as an invoice's, and not named as an answer is. */
export function recordAround(root: Value, source: string): string | undefined {
  const all = places(root);
  const place = all.find(({ keys }) => !keys.includes(null) && formatPath(keys) === source);
  if (!place || ANSWER.test(last(place)) || TEXT.test(last(place))) return undefined;
  const outer = formatPath(place.keys.slice(0, -1));
  const record = all.find(({ keys }) => formatPath(keys) === outer)?.value;
  return isFields(record) && Object.keys(record).length > 1 ? outer : undefined;
}

function crossesAside(root: Value, keys: (string | number | null)[]): boolean {
  let value: Value | undefined = root;
  for (const key of keys) {
    if (value === undefined || isAsidePart(value)) return true;
    value = Array.isArray(value) ? value.at(Number(key)) : fieldOf(value, String(key));
  }
  return false;
}

/** A system may repeat the question tidied up. */
export function isQuestion(text: string, question: string | undefined): boolean {
  const tidy = (each: string): string =>
    each
      .toLowerCase()
      .replace(/[\s?]+/g, " ")
      .trim();
  return question !== undefined && text.length <= 2 * question.length + 10 && tidy(text) === tidy(question);
}

function preview(root: Value, source: string, question: string | undefined): Suggestion | null {
  if (source.length > MAX_PATH_LENGTH) return null;
  const path = parsePath(source);
  const value = "steps" in path ? select(root, path.steps) : undefined;
  if (value === undefined || [value].flat().some((item) => isQuestion(textOf(item), question))) return null;
  return { path: source, preview: textOf(value).slice(0, 200) };
}

/** A filter for the items of a list that are like this one, or the last item if it has no role or type. */
function kindFilter(item: Value): string {
  const name = ["role", "type"].find((key) => /^\w+$/.test(textOf(fieldOf(item, key) ?? "")));
  return name ? `[?(@.${name}=='${fieldOf(item, name)}')]` : "[-1]";
}

function isAsidePart(part: Value): boolean {
  const kinds = [fieldOf(part, "type"), fieldOf(part, "role")];
  const isOfTool = ["tool_call_id", "tool_use_id", "toolCallId"].some((name) => fieldOf(part, name));
  return (
    isOfTool ||
    fieldOf(part, "phase") === "commentary" ||
    fieldOf(part, "thought") === true ||
    kinds.some((kind) => typeof kind === "string" && ASIDE_KIND.test(kind))
  );
}

/** Level by level, so that a huge response loses only its deepest places. */
function places(root: Value): Place[] {
  const found: Place[] = [{ keys: [], names: [], byKind: "", value: root, isAside: false }];
  for (const { keys, names, byKind, value, isAside } of found) {
    const room = MAX_PLACES - found.length;
    if (room <= 0) break;
    if (Array.isArray(value)) {
      const items = value.length > MAX_ITEMS ? [...value.slice(0, MAX_ITEMS - 1), ...value.slice(-1)] : value;
      found.push(
        ...items.map((item) => ({
          keys: [...keys, null],
          names,
          byKind: byKind + kindFilter(item),
          value: item,
          isAside,
        })),
      );
    } else if (isFields(value)) {
      for (const [key, item] of Object.entries(value).slice(0, room)) {
        const name = key
          .slice(0, 100)
          .toLowerCase()
          .replace(/[\s_-]/g, "");
        found.push({
          keys: [...keys, key],
          names: [...names, name],
          byKind: byKind + formatPath(["_", key]).slice(1),
          value: item,
          isAside: isAside || isAsidePart(value),
          isBesideData: Boolean(value.data),
        });
      }
    }
  }
  return found;
}
