import type { ConnectorDefinitionInput } from "../contracts/connector.ts";
import { type RequestValue, requestValues, rewriteValues } from "../request/rewrite-values.ts";
import { decodeValue } from "../request/url-encoding.ts";

export interface QuestionCandidate {
  /** Such as `body messages[1].content` or `query q`. */
  place: string;
  /** That place, and the others that hold the same text. */
  places: string[];
  /** What was captured there. */
  text: string;
  /** Its field is named as questions are, or it is a sentence that ends in a question mark. */
  isLikely: boolean;
  /** The connector with `{{input}}` in all of them. */
  connector: ConnectorDefinitionInput;
}

const INPUT = "{{input}}";
const MOST_CANDIDATES = 8;
const LIKELY = 7;
const SHORTEST_DISTINCT = 8;
const NAMES_A_QUESTION = /(?:^|_)(?:inputs?|question|query|prompt|messages?|msg|text|content|q|utterance|search|ask)$/;
const NAMES_A_COPY = new RegExp(`${NAMES_A_QUESTION.source}|title|topic|subject|original|raw|parts`);
const IS_USER = /^(?:user|human)$/i;
const NAMES_A_SETTING =
  /(?:^|_)(?:id|model|role|type|name|mode|format|version|lang|language|locale|user|system|instructions?|description|url)(?:_|$)/;

/** The texts of a captured request that may be its question, the likeliest first. None once it has `{{input}}`. */
export function questionCandidates(connector: ConnectorDefinitionInput): QuestionCandidate[] {
  if (JSON.stringify(connector).includes(INPUT)) return [];
  const ranked = requestValues(connector)
    .map((value, index) => ({ value, index, likelihood: mayBeQuestion(value) ? likelihoodOf(value) : 0 }))
    .filter(({ likelihood }) => likelihood > 0)
    // In a chat history, the question is the last thing that the user said.
    .sort((first, second) => second.likelihood - first.likelihood || second.index - first.index);
  const candidates: QuestionCandidate[] = [];
  for (const { value, likelihood } of ranked) {
    if (candidates.length === MOST_CANDIDATES) break;
    if (value.text && candidates.some(({ text, places }) => text === value.text && places.includes(placeOf(value))))
      continue;
    candidates.push({ ...withInput(connector, value), text: value.text, isLikely: likelihood >= LIKELY });
  }
  return candidates;
}

function mayBeQuestion({ where, key, text, inStep }: RequestValue): boolean {
  const isUnreadBody = where === "body" && key === "" && /^\s*[[{<]/.test(text);
  return !inStep && where !== "header" && where !== "path" && !isUnreadBody && !text.includes("{{");
}

function placeOf({ where, path, inStep }: RequestValue): string {
  return `${inStep ? "step " : ""}${where} ${path}`.trim();
}

/** A copy that is left would have every case ask the captured question too. */
function withInput(
  captured: ConnectorDefinitionInput,
  chosen: RequestValue,
): Pick<QuestionCandidate, "place" | "places" | "connector"> {
  const place = placeOf(chosen);
  const places = new Set([place]);
  const question = chosen.text.trim();
  // A word or two, such as "test", may equal a setting or stand in a prompt by chance.
  const isDistinct = question.length >= SHORTEST_DISTINCT && /\S\s+\S|[?？]$|[^\p{ASCII}]/u.test(question);
  const rewritten = (value: RequestValue): string => {
    const { where, text, role } = value;
    if (placeOf(value) === place && value.start === chosen.start && text === chosen.text) return INPUT;
    if (question === "" || where === "header") return text;
    if (where === "path") return isDistinct && decodeValue(text) === question ? INPUT : text;
    if (text.trim() !== question) return isDistinct ? text.replaceAll(question, INPUT) : text;
    const isOtherTurn = role !== undefined && (chosen.role !== undefined || !IS_USER.test(role));
    return isDistinct || (!isOtherTurn && NAMES_A_COPY.test(nameOf(value))) ? INPUT : text;
  };
  const connector = rewriteValues(captured, (value) => {
    const text = rewritten(value);
    if (text !== value.text) places.add(placeOf(value));
    return text;
  });
  return { place, places: [...places], connector };
}

function nameOf({ key }: RequestValue): string {
  return key.replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, "_").toLowerCase();
}

function likelihoodOf(value: RequestValue): number {
  const { where, key, path, text, role } = value;
  const name = nameOf(value);
  const isNamed = NAMES_A_QUESTION.test(name) && !name.startsWith("system");
  if (!isNamed && (NAMES_A_SETTING.test(name) || !/\p{L}/u.test(text))) return 0;
  if (role && isNamed) return IS_USER.test(role) ? 20 : 1;
  const isBackground =
    /history|system|context/i.test(path) ||
    (key === "query" && /^\s*(?:query|mutation|\{)/.test(text) && text.includes("{"));
  if (isBackground) return 1;
  return (
    (where === "query" ? 2 : 3) +
    (isNamed && text ? 8 : 0) +
    (/\S\s+\S/.test(text) ? 3 : 0) +
    (/[?？]$/.test(text) ? 2 : 0)
  );
}
