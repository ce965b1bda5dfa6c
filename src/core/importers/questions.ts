import type { ConnectorDefinitionInput } from "../contracts/connector.ts";
import { bodyValues, encodedValues, jsonValues, type TextValue, withValue } from "./text-values.ts";

export interface QuestionCandidate {
  /** Such as `body messages[1].content` or `query q`. */
  place: string;
  /** What was captured there. */
  text: string;
  /** Its field is named as questions are, or it is a sentence that ends in a question mark. */
  isLikely: boolean;
  /** The connector with `{{input}}` in its place. */
  connector: ConnectorDefinitionInput;
}

interface Spot {
  where: "body" | "query" | "form";
  value: TextValue;
  replaced(): Partial<ConnectorDefinitionInput>;
}

const INPUT = "{{input}}";
const MOST_CANDIDATES = 8;
const LIKELY = 7;
const NAMES_A_QUESTION = /(?:^|_)(?:inputs?|question|query|prompt|messages?|msg|text|content|q|utterance|search|ask)$/;
const NAMES_A_SETTING =
  /(?:^|_)(?:id|model|role|type|name|mode|format|version|lang|language|locale|user|system|instructions?|description|url)(?:_|$)/;

/** The texts of a captured request that may be its question, the likeliest first. None once it has `{{input}}`. */
export function questionCandidates(connector: ConnectorDefinitionInput): QuestionCandidate[] {
  if (JSON.stringify(connector).includes(INPUT)) return [];
  const spots = [...bodySpots(connector), ...formSpots(connector), ...querySpots(connector)];
  const ranked = spots
    .filter(({ value }) => !value.text.includes("{{"))
    .map((spot, index) => ({ spot, index, likelihood: likelihoodOf(spot) }))
    // In a chat history, the question is the last thing that the user said.
    .sort((first, second) => second.likelihood - first.likelihood || second.index - first.index);
  return ranked
    .filter(({ likelihood }) => likelihood > 0)
    .slice(0, MOST_CANDIDATES)
    .map(({ spot: { where, value, replaced }, likelihood }) => ({
      place: `${where} ${value.path}`.trim(),
      text: value.text,
      isLikely: likelihood >= LIKELY,
      connector: { ...connector, ...replaced() },
    }));
}

function likelihoodOf({ where, value: { key, path, text, role } }: Spot): number {
  const name = key.replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, "_").toLowerCase();
  const isNamed = NAMES_A_QUESTION.test(name) && !name.startsWith("system");
  if (!isNamed && (NAMES_A_SETTING.test(name) || !/\p{L}/u.test(text))) return 0;
  if (role && isNamed) return /^(?:user|human)$/i.test(role) ? 20 : 1;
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

function whole(key: string, text: string): TextValue {
  return { path: key, key, text, start: 0, end: text.length };
}

function bodySpots({ body, headers = [] }: ConnectorDefinitionInput): Spot[] {
  if (!body) return [];
  const contentType = String(headers.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "");
  const values = bodyValues(body, contentType) ?? (/^\s*[[{<]/.test(body) ? [] : [whole("", body)]);
  return values.map((value) => ({ where: "body", value, replaced: () => ({ body: withValue(body, value, INPUT) }) }));
}

function formSpots({ form }: ConnectorDefinitionInput): Spot[] {
  const fields = form?.text ?? [];
  return fields.flatMap(({ name, value: written }, index) => {
    const text = String(written);
    const inner = jsonValues(text)?.map((value) => ({ ...value, path: `${name}.${value.path}` }));
    return (inner ?? [whole(name, text)]).map((value) => ({
      where: "form" as const,
      value,
      replaced: () => ({ form: { ...form, text: fields.with(index, { name, value: withValue(text, value, INPUT) }) } }),
    }));
  });
}

function querySpots({ url }: ConnectorDefinitionInput): Spot[] {
  const values = url.includes("?") ? encodedValues(url, url.indexOf("?") + 1) : [];
  return values.map((value) => ({ where: "query", value, replaced: () => ({ url: withValue(url, value, INPUT) }) }));
}
