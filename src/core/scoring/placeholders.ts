// `{{column}}` in an evaluator's texts.
import type { Case } from "../contracts/case.ts";
import type { FrozenEvaluator } from "../contracts/evaluator.ts";
import { structureIn } from "../datasets/cells/cell-types.ts";
import { fieldNamed, findColumn } from "../datasets/columns/columns.ts";
import { asText, isJsonObject, type Json, type JsonObject } from "../json.ts";

/** A backslash before it keeps the braces as they are. */
export const ANY_PLACEHOLDER = /(\\?)\{\{ ?([\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_. -]{0,198}[\p{L}\p{M}\p{N}_])?) ?\}\}/gu;
/** A logged answer is a column too, but must not write its own check. `{{2}}` is part of a pattern. */
const PLACEHOLDER = new RegExp(String.raw`(?!\\?\{\{ ?(?:actual_output|\d+) ?\})${ANY_PLACEHOLDER.source}`, "gu");
const ONLY_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`, "u");
/** In a prompt these are its own `{response}` and the like, between braces. */
const PROMPT_NAMES = ["response", "expected", "prompt"];
const OWN = `(?:${PROMPT_NAMES.join("|")})`;
const IN_PROMPT = new RegExp(String.raw`(?!\{\{${OWN}\})${PLACEHOLDER.source}|\{(${OWN})\}`, "gu");

export const COLUMN_FIX = "Fill a column of that name or, for the braces themselves, write \\{{.";

type Texts = Pick<FrozenEvaluator, "type" | "config" | "extraction_regex" | "eval_prompt" | "expected">;
type Row = Pick<Case, "variables" | "input"> & Partial<Case>;

/** A case's cell, or `null` if it is blank. */
export function cellOf(item: Row, name: string): Json {
  const names = Object.keys(item.variables);
  const variable = names[findColumn(names, name)];
  const field = fieldNamed(name);
  const cell = (variable === undefined ? field && item[field] : item.variables[variable]) as Json | undefined;
  return (typeof cell === "string" ? cell.trim() || null : cell) ?? null;
}

export function namesIn(text: string, placeholder = PLACEHOLDER): string[] {
  if (!text.includes("{{")) return [];
  return Array.from(text.matchAll(placeholder)).flatMap(([, backslash, name = ""]) => (backslash ? [] : name));
}

/** A text that an evaluator of this type reads as it stands, whatever braces it has. */
export function withoutPlaceholders(text: string, type: string): string {
  return text.replace(type === "custom_eval" ? ANY_PLACEHOLDER : PLACEHOLDER, (whole) => `\\${whole}`);
}

/** The evaluator that reads these names, in its prompt and its settings, as they stand. */
export function escapingNames<Evaluator extends Texts>(evaluator: Evaluator, names: string[]): Evaluator {
  const escaped = (text: string): string =>
    text.replace(PLACEHOLDER, (whole, backslash: string, name: string) =>
      !backslash && names.includes(name) ? `\\${whole}` : whole,
    );
  const { eval_prompt, config } = evaluator;
  return {
    ...evaluator,
    eval_prompt: eval_prompt && escaped(eval_prompt),
    config: JSON.parse(JSON.stringify(config), (_, value) => (typeof value === "string" ? escaped(value) : value)),
  };
}

const known = new WeakMap<Texts, string[] | null>();

/** The columns that an evaluator's texts name. `null` if they have no placeholder, not even an escaped one. */
function placeholdersOf(evaluator: Texts): string[] | null {
  if (!known.has(evaluator)) {
    const { extraction_regex, eval_prompt, expected } = evaluator;
    const texts = [extraction_regex ?? "", expected ?? "", ...textsIn(settingsOf(evaluator))];
    const inPrompt = namesIn(eval_prompt ?? "").filter((name) => !PROMPT_NAMES.includes(name));
    const hasAny = inPrompt.length > 0 || texts.some((text) => text.includes("{{"));
    known.set(evaluator, hasAny ? [...new Set([...texts.flatMap((text) => namesIn(text)), ...inPrompt])] : null);
  }
  return known.get(evaluator) ?? null;
}

export function columnsOf(evaluator: Texts): string[] {
  return placeholdersOf(evaluator) ?? [];
}

/** These two fill their own, from the response too. */
function settingsOf({ type, config }: Texts): JsonObject {
  return type === "custom_eval" || type === "http" ? {} : config;
}

function textsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The evaluator for one case, and the columns for want of which it cannot score that case. */
export function filledFor<Evaluator extends Texts>(
  evaluator: Evaluator,
  item: Row,
): { evaluator: Evaluator; blank: string[] } {
  if (!placeholdersOf(evaluator)) return { evaluator, blank: [] };
  const blank = new Set<string>();
  const blankIn = (text: string): string[] => namesIn(text).filter((name) => cellOf(item, name) === null);

  function fill(text: string, encode: (cell: string) => string = String): string {
    for (const name of blankIn(text)) blank.add(name);
    return text.replace(PLACEHOLDER, (whole, backslash: string, name: string) => {
      if (backslash) return encode === asPattern ? whole : whole.slice(1);
      return encode(asText(cellOf(item, name) ?? ""));
    });
  }

  /** An item whose cell is blank is left out while others remain, and one whose cell is a list gives all its items. */
  function fillList(items: Json[]): Json[] {
    const kept = items.filter((each) => typeof each !== "string" || blankIn(each).length === 0);
    const filled = (kept.length > 0 ? kept : items).flatMap((each) => {
      const [name] = typeof each === "string" && ONLY_PLACEHOLDER.test(each) ? namesIn(each) : [];
      return (name !== undefined && listIn(cellOf(item, name))) || [fillValue(each)];
    });
    if (filled.length === 0) for (const name of namesIn(textsIn(items).join("\n"))) blank.add(name);
    return filled;
  }

  function fillValue(value: Json, key = ""): Json {
    if (typeof value === "string") return fill(value, key === "pattern" ? asPattern : String);
    if (Array.isArray(value)) return fillList(value);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, fillValue(each, name)]));
  }

  const { extraction_regex, eval_prompt, expected, config } = evaluator;
  for (const name of blankIn(eval_prompt ?? "")) if (!PROMPT_NAMES.includes(name)) blank.add(name);
  const filled = {
    ...evaluator,
    extraction_regex: extraction_regex && fill(extraction_regex, asPattern),
    expected: expected && fill(expected, /^\s*(?:\[|\{\s*")/.test(expected) ? asJsonText : String),
    config: { ...config, ...(fillValue(settingsOf(evaluator)) as JsonObject) },
  };
  return { evaluator: filled, blank: [...blank] };
}

/** In one pass, so that a placeholder inside an answer or a cell stays as it is. */
export function fillPrompt(
  prompt: string,
  values: Record<string, string>,
  item: Row,
  wrap = (_name: string, text: string): string => text,
): string {
  return prompt.replace(IN_PROMPT, (whole, backslash?: string, column = "", own?: string) => {
    if (own) return wrap(own, values[own] ?? "");
    return backslash ? whole.slice(1) : wrap(column, asText(cellOf(item, column) ?? ""));
  });
}

function listIn(cell: Json): string[] | null {
  const list = typeof cell === "string" && /^\[\s*["'\]]/.test(cell) ? structureIn(cell) : cell;
  return Array.isArray(list) ? list.map((each) => asText(each ?? "").trim()).filter(Boolean) : null;
}

/** A cell stays text: `$4.90 (net)` matches only itself. */
function asPattern(cell: string): string {
  return cell.replace(/[\\^$.*+?()[\]{}|-]/g, "\\$&");
}

function asJsonText(cell: string): string {
  return JSON.stringify(cell).slice(1, -1);
}
