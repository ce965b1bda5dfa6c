import { structureIn } from "../../datasets/cells/cell-types.ts";
import { asText, type Json, type JsonObject } from "../../json.ts";
import { bareValue } from "../text/amounts.ts";
import { plainForm } from "../text/comparison.ts";
import { UNSPACED } from "../text/typography.ts";
import { jsonIn } from "./json-in-answer.ts";

/** What stands before a label, as a key in JSON or as a heading in text. */
const LABEL_NAME = "label|class|classification|category|intent|sentiment|topic|prediction|answer|result";
const LABEL_KEY = new RegExp(`^(?:predicted_?)?(?:${LABEL_NAME})$`, "i");
const HEADED_LINE = new RegExp(`^(?:final |predicted )?(?:${LABEL_NAME}) ?: ?(.+)$`, "gim");
const TAGGED = new RegExp(`<(${LABEL_NAME})>([^<>]{1,200})</\\1>`, "gi");
const CONFIDENCE = / \((?:(?:confidence|score|p) ?[:=]? ?)?(?:[01]\.\d+|[\d.]{1,5} ?%)\)$/i;
/** A sentence that gives no verdict may still name a label: "I cannot tell if this is spam." */
const NO_VERDICT =
  /\b(?:(?:can'?t|cannot|could ?n'?o?t|unable to|hard to) (?:tell|say|determine|decide|classify)|not sure|unsure|unclear|whether)\b|^(?:sorry|error)\b/;
const NEGATION = /(?:\b(?:not|no|non|never|neither|nor|than|unlike|without|hardly)|n't)[ -](?:\w+ ){0,3}["']?$/;
const DENIAL = /^["']?(?: (?:is|does|would)(?: not|n't)\b|[?:] no\b)/;
const IN_WORD = new RegExp(String.raw`(?![${UNSPACED}])[\p{L}\p{N}\p{M}+#]`, "u");
const LONGEST_LABEL = 100;
const LONGEST_SEARCHED = 2_000;

/** The same for `Order status`, `**order_status**` and `"ORDER-STATUS".` */
export function labelKey(text: string): string {
  // A column of whole numbers with a gap in it comes out of pandas as 1.0.
  return spaced(plainForm(bareValue(text), false))
    .trim()
    .replace(/^(-?\d+)\.0$/, "$1");
}

function spaced(text: string): string {
  return text.replace(/(?<=\p{L})[_-](?=[\p{L}\p{N}])/gu, " ");
}

/** The part of an answer that should be its label: the field of its JSON, its headed or tagged part, or all of it. */
export function statedLabel(answer: string, field: string | undefined): string | null {
  const json = jsonIn(answer) ?? (/^\s*[[{]/.test(answer) ? structureIn(answer) : undefined);
  if (field !== undefined || (typeof json === "object" && json !== null)) {
    const value = onlyLabel(field === undefined ? json : keysOf(field).reduce(member, json));
    return value === undefined || value === null ? null : asText(value);
  }
  const tagged = new Set(Array.from(answer.matchAll(TAGGED), ([, , label = ""]) => label.trim()));
  if (tagged.size === 1) return [...tagged][0] as string;
  const text = bareValue(json === undefined || typeof json === "number" ? answer : asText(json));
  const headed = new Set(Array.from(text.matchAll(HEADED_LINE), ([, label = ""]) => bareValue(label)));
  return (headed.size === 1 ? ([...headed][0] as string) : text).replace(CONFIDENCE, "");
}

/** Of `ticket.queue`, `$.ticket.queue` or `results[0].label`. */
function keysOf(field: string): string[] {
  return field.replace(/^\$(?=[.[])/, "").match(/[^.[\]]+/g) ?? [];
}

function member(value: Json | undefined, key: string): Json | undefined {
  return typeof value === "object" && value && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;
}

/** It goes down through lists of one, and through objects with one key or one that names a label. */
function onlyLabel(json: Json | undefined): Json | undefined {
  if (typeof json !== "object" || json === null) return json;
  const entries = Object.entries(json);
  const named = entries.length === 1 ? entries : entries.filter(([key]) => LABEL_KEY.test(key));
  return named.length === 1 && named[0]?.[0] !== "error" ? onlyLabel(named[0]?.[1]) : undefined;
}

/** A line that is a label and nothing else comes before the reasons for it, which may name others. */
export function keyOnOwnLine(text: string, keys: string[]): string | null {
  const lines = text.slice(0, LONGEST_SEARCHED).split("\n").map(labelKey);
  const [first = ""] = lines;
  return keys.includes(first) && lines.every((line) => line === first || !keys.includes(line)) ? first : null;
}

export function isLabelSized(text: string): boolean {
  return text !== "" && text.length <= LONGEST_LABEL && !text.includes("\n");
}

/** The one key that a sentence names. With several, or with one that it denies or doubts, it gives none. */
export function keyNamedIn(sentence: string, keys: string[]): string | null {
  if (sentence.length > LONGEST_SEARCHED) return null;
  let rest = spaced(plainForm(sentence, false));
  const named = new Set<string>();
  // The longest go first, so that "not spam" is not also "spam".
  for (const key of keys.filter(Boolean).sort((a, b) => b.length - a.length)) {
    // In prose, "a" and "no" are only words.
    const isCommonWord = /^(?:\p{sc=Latin}|no|none|other)$/u.test(key);
    for (let at = rest.indexOf(key); at >= 0; at = rest.indexOf(key, at + key.length)) {
      const [before, after] = [rest.slice(0, at), rest.slice(at + key.length)];
      const isCut = IN_WORD.test(before.slice(-1)) || IN_WORD.test(after.charAt(0));
      if (isCut || (/\d/.test(key) && (/[-.]$/.test(before) || /^[.,]\d/.test(after)))) continue;
      if (isCommonWord && /^ [\p{L}\0]/u.test(after)) continue;
      if (NEGATION.test(before.slice(-60)) || DENIAL.test(after)) return null;
      named.add(key);
      rest = before + "\0".repeat(key.length) + after;
    }
  }
  return named.size === 1 && !NO_VERDICT.test(rest) ? ([...named][0] as string) : null;
}
