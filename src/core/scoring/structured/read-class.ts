import { asText, isJsonObject, type Json } from "../../json.ts";
import { bareValue } from "../text/amounts.ts";
import { plainForm } from "../text/comparison.ts";
import { UNSPACED } from "../text/typography.ts";
import { jsonIn } from "./json-in-answer.ts";

/** What stands before a label, as a key in JSON or as a heading in text. */
const LABEL_NAME = "label|class|classification|category|intent|sentiment|topic|prediction|answer|result";
const LABEL_KEY = new RegExp(`^(?:predicted_?)?(?:${LABEL_NAME})$`, "i");
const HEADED_LINE = new RegExp(`^(?:final |predicted )?(?:${LABEL_NAME}) ?: ?(.+)$`, "gim");
const NEGATION = /(?:\b(?:not|no|non|never|neither|nor|than|unlike|without|hardly)|n't)[ -](?:\w+ ){0,3}["']?$/;
const DENIAL = /^["']?(?: (?:is|does|would)(?: not|n't)\b|[?:] no\b)/;
const IN_WORD = new RegExp(String.raw`(?![${UNSPACED}])[\p{L}\p{N}\p{M}+#]`, "u");
const LONGEST_LABEL = 100;
const LONGEST_SEARCHED = 2_000;

/** The same for `Order status`, `**order_status**` and `"ORDER-STATUS".` */
export function labelKey(text: string): string {
  return spaced(plainForm(bareValue(text), false)).trim();
}

function spaced(text: string): string {
  return text.replace(/(?<=\p{L})[_-](?=[\p{L}\p{N}])/gu, " ");
}

/** The part of an answer that should be its label: the field of its JSON, its headed line, or all of it. */
export function statedLabel(answer: string, field: string | undefined): string | null {
  const json = jsonIn(answer);
  if (field !== undefined || isJsonObject(json)) {
    const value = field === undefined ? onlyLabel(json) : field.split(".").reduce(member, json);
    return value === undefined || typeof value === "object" ? null : asText(value);
  }
  const text = bareValue(json === undefined || typeof json === "number" ? answer : asText(json));
  const headed = new Set(Array.from(text.matchAll(HEADED_LINE), ([, label = ""]) => bareValue(label)));
  return headed.size === 1 ? ([...headed][0] as string) : text;
}

function member(value: Json | undefined, key: string): Json | undefined {
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function onlyLabel(json: Json | undefined): Json | undefined {
  const entries = Object.entries(isJsonObject(json) ? json : {});
  const named = entries.length === 1 ? entries : entries.filter(([key]) => LABEL_KEY.test(key));
  return named.length === 1 ? named[0]?.[1] : undefined;
}

export function isLabelSized(text: string): boolean {
  return text !== "" && text.length <= LONGEST_LABEL && !text.includes("\n");
}

/** The one key that a sentence names. With several, or with one that it denies, it gives none. */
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
  return named.size === 1 ? ([...named][0] as string) : null;
}
