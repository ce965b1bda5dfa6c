import { type Check, type CheckDefinition, EVALUATOR_TYPES } from "../../contracts/evaluator-definition.ts";
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../json.ts";
import { badCell } from "./cell-error.ts";
import { structureIn } from "./cell-types.ts";
import { checksOf } from "./check-value.ts";
import { CHECK_WORDS } from "./check-words.ts";
import { BULLET, unquoted } from "./typed-list.ts";

const KINDS = new Map<string, CheckDefinition>([
  ...EVALUATOR_TYPES.map((type) => [type.replaceAll("_", " "), { type }] as const),
  ...CHECK_WORDS.map(({ word, check }) => [word, check] as const),
  ["contains none", { type: "contains", config: { mode: "none" } }],
  ["icontains", { type: "contains", config: { case_sensitive: false } }],
  ["not icontains", { type: "contains", config: { mode: "none", case_sensitive: false } }],
]);
const SYNONYMS = new Map([
  ...["contain", "mention", "mentions", "include", "includes", "contains all"].map(
    (word) => [word, "contains"] as const,
  ),
  ...["call", "equal", "refuse", "retrieve"].map((word) => [word, `${word}s`] as const),
  ["contain any", "contains any"],
  ["match", "matches"],
]);
/** `not contains (case_sensitive=false): refund` */
const LINE = /^([^:()]{1,60}?) ?(?:\(([^()]*)\) ?)?(?::(.*))?$/s;
/** A check that follows another on its line, after a comma or a semicolon. */
const NEXT_CHECK = /(?<=[;,])(?=[a-z _-]{2,40}(?:\([^()]{0,200}\) ?)?(?:[:;]|$))/i;
/** One that follows after "and", a bar or a full stop. */
const JOINED_CHECK = /(?:,? (?:and|but)| \||\.) (?=([a-z _-]{2,40}):)/gi;
const DEFINITION_KEYS = ["id", "name", "threshold", "uses_pass2", "expected"];
const ADVICE = `Start it with one of ${CHECK_WORDS.map(({ word }) => word).join(", ")}, or a metric's type.`;

/** Only the form is read here. Whether each check's settings are right is for scoring to say. */
export function toChecks(cell: Json): Check[] | undefined {
  const value = typeof cell === "string" && /^\s*[[{]/.test(cell) ? structureIn(cell) : cell;
  if (value === undefined) throw badCell(cell, "is not JSON. Write a JSON array, or one check on each line.");
  const checks = Array.isArray(value)
    ? value.flatMap(fromItem)
    : typeof value === "string"
      ? fromText(value)
      : fromItem(value);
  return checks.length > 0 ? checks : undefined;
}

function fromItem(item: Json): Check[] {
  if (typeof item === "string") return fromLine(item.trim());
  if (isJsonObject(item) && item.type !== undefined) {
    // YAML reads `expected: 42` as a number, and JSON may give a list or an object as it is.
    const { expected = "" } = item;
    const isText = expected === null || typeof expected === "string";
    return [(isText ? item : { ...item, expected: JSON.stringify(expected) }) as CheckDefinition];
  }
  // YAML reads the line `- contains: refund` as an object.
  const entries = isJsonObject(item) ? Object.entries(item) : [];
  if (entries.length === 0 || entries.some(([head]) => !headOf(head))) {
    throw badCell(item, `is not a check. Give it a type, or write it as "contains: text".`);
  }
  return entries.flatMap(([head, value]) => checksOf(headOf(head) as CheckDefinition, value, head));
}

function fromText(text: string): Check[] {
  return text.split(/\r\n?|\n/).flatMap((line) => {
    const parts: string[] = [];
    for (const part of line
      .replace(BULLET, "")
      .trimEnd()
      .replace(/^([^:：]{1,60})：/, "$1:")
      .replace(JOINED_CHECK, (joint, head) => (isUsual(headOf(head)) ? ";" : joint))
      .replace(/(?<!\\);$/, "")
      .split(NEXT_CHECK)) {
      const head = part.split(/[:;]/, 1)[0] ?? "";
      // "refund, cost" is one text, and "a; refuses" two checks.
      const standsAlone = part.includes(":") || /;$/.test(parts.at(-1) ?? "");
      if (parts.length === 0 || (standsAlone && headOf(head))) parts.push(part);
      else parts[parts.length - 1] += part;
    }
    return parts.flatMap((part, index) => fromLine((index < parts.length - 1 ? part.slice(0, -1) : part).trim()));
  });
}

/** "Step 1. Length: 5 cm" is one text, though length is a metric. */
function isUsual(head: CheckDefinition | null): boolean {
  return CHECK_WORDS.some(({ check }) => check.type === head?.type);
}

function fromLine(line: string): Check[] {
  const colon = line.replace(/\([^()]*\)/, (options) => " ".repeat(options.length)).indexOf(":");
  if (colon < 0 && !line.includes("=")) return line.split(/[,;]/).flatMap(fromName);
  const head = headOf(colon < 0 ? line : line.slice(0, colon));
  if (!head) throw badCell(line, `is not a check. ${ADVICE}`);
  return checksOf(head, colon < 0 ? undefined : line.slice(colon + 1).trim(), line);
}

/** A metric's type stays a name, since a saved evaluator may have it as its id. */
function fromName(written: string): Check[] {
  const name = written.trim();
  if (name === "") return [];
  return [(EVALUATOR_TYPES as readonly string[]).includes(name) ? name : (headOf(name) ?? name)];
}

/** The check that words such as `Must not contain` stand for, with the settings in their brackets. */
function headOf(text: string): CheckDefinition | null {
  const [, words = "", options] = LINE.exec(text.trim()) ?? [];
  const plain = words
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .replace(/^(must|should|does)n['’]t /, "not ")
    .replace(/^(?:must|should|does) /, "");
  const isNegated = plain.startsWith("not ");
  const bare = isNegated ? plain.slice(4) : plain;
  const word = (SYNONYMS.get(bare) ?? bare).replace(isNegated ? /^contains any$/ : /^$/, "contains");
  const positive = KINDS.get(word === "regex" && isNegated ? "matches" : word);
  const negative =
    KINDS.get(`not ${word === "regex" ? "matches" : word}`) ?? (positive && { ...positive, negate: true });
  const kind = isNegated ? negative : positive;
  return kind ? withOptions(kind, options ?? "") : null;
}

function withOptions(kind: CheckDefinition, options: string): CheckDefinition {
  const check: JsonObject = { ...(kind as JsonObject) };
  for (const option of options.split(/[,;]/).filter((each) => each.trim() !== "")) {
    const [, key, text] = /^\s*(\w+)\s*=(.+)$/s.exec(option) ?? [];
    if (!key || !text)
      throw badCell(option.trim(), "is not a setting. Write each as name=value, with | inside a list.");
    const isText = ["id", "name", "expected"].includes(key);
    const value = isText ? unquoted(text) : optionValue(text);
    if (DEFINITION_KEYS.includes(key)) check[key] = value;
    else check.config = { ...(check.config as JsonObject), [key]: value };
  }
  return check as CheckDefinition;
}

function optionValue(text: string): Json {
  if (text.includes("|")) return text.split("|").map(unquoted);
  const written = text.trim();
  return parseJson(/^(?:true|false)$/i.test(written) ? written.toLowerCase() : written) ?? unquoted(written);
}
