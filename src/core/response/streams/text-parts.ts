import { isFields, textOf, type Value } from "../../exact-json.ts";
import type { Dialect, TextRule } from "./dialect.ts";
import type { Compiled } from "./rules.ts";

export interface Text {
  text: string;
  /** Where in the body it began. */
  offset: number;
}

interface Part extends Text {
  /** It starts a new line. */
  isApart: boolean;
}

interface Piece {
  value: Value;
  offset: number;
  isApart: boolean;
}

/** Gathers the answer, or the reasoning, from the events that a dialect's rules pick. */
export class TextParts {
  private readonly parts = new Map<string, Part>();
  private readonly fallbacks: Map<TextRule, Piece[]>;
  private latest: Part | undefined;
  private isApart = false;

  constructor(rules: TextRule[] = []) {
    this.fallbacks = new Map(rules.filter(({ mode }) => mode === "fallback").map((rule) => [rule, []]));
  }

  take(rules: Compiled<TextRule>[], name: string, data: Value, offset: number): void {
    const { isApart } = this;
    for (const { rule, find, fits } of rules) {
      const found = find.path(data);
      if (!found.some(isToken) || !fits(name, data) || rule.unless?.(data)) continue;
      let text = "";
      for (const value of found) {
        if (!isToken(value)) continue;
        text += textOf(value);
        this.fallbacks.get(rule)?.push({ value, offset, isApart });
      }
      if (text !== "") this.isApart = false;
      if (rule.mode !== "fallback") this.add(rule, textOf(find.part(data)[0] ?? ""), text, offset, isApart);
    }
  }

  /** What the model says after a tool call is a new sentence, though it comes with no space. */
  startLine(): void {
    this.isApart = true;
  }

  /** Takes a part out, and returns its text. */
  remove(id: string): string {
    const text = this.parts.get(id)?.text ?? "";
    this.parts.delete(id);
    return text;
  }

  /** `undefined` if no rule found any text, not even empty. */
  result({ keep, partsApart = false }: Dialect): Text | undefined {
    const parts = keep === "last_part" && this.latest ? [this.latest] : [...this.parts.values()];
    const main = parts.length > 0 ? joined(parts, partsApart) : undefined;
    if (main?.text) return main;
    const fallbacks = [...this.fallbacks.values()];
    const hasWords = (pieces: Piece[]): boolean => pieces.some(({ value }) => typeof value === "string");
    const candidates = [main, ...fallbacks.filter(hasWords).map(joinPieces)];
    // Beside text in another field, numbers alone are ids or counts.
    const digits = fallbacks.find((pieces) => pieces.some(({ value }) => typeof value !== "boolean"));
    return candidates.find((each) => each?.text) ?? candidates.find(Boolean) ?? (digits && joinPieces(digits));
  }

  private add(rule: TextRule, key: string, text: string, offset: number, isApart: boolean): void {
    // An event that names no part goes on with the one before.
    const part = (key === "" && rule.part ? this.latest : this.parts.get(key)) ?? this.open(key);
    if (part.text === "") Object.assign(part, { text, offset, isApart });
    else if (rule.mode === "replace") part.text = text;
    else part.text += isApart ? lineBreakBetween(part.text, text) + text : text;
    if (text !== "" || !this.latest) this.latest = part;
  }

  private open(key: string): Part {
    const part = { text: "", offset: 0, isApart: false };
    this.parts.set(key, part);
    return part;
  }
}

/** Workers AI and others send the token `6` or `true` as that JSON value. */
function isToken(value: Value): boolean {
  return typeof value !== "object" || !(Array.isArray(value) || isFields(value));
}

function lineBreakBetween(before: string, after: string): string {
  return before === "" || after === "" || before.endsWith("\n") || after.startsWith("\n") ? "" : "\n";
}

function joined(parts: Part[], allApart: boolean): Text {
  const filled = parts.filter(({ text }) => text !== "");
  const texts = filled.map(({ text, isApart }, position) =>
    isApart || allApart ? lineBreakBetween(filled[position - 1]?.text ?? "", text) + text : text,
  );
  return { text: texts.join(""), offset: filled[0]?.offset ?? 0 };
}

function joinPieces(pieces: Piece[]): Text {
  const filled = pieces.filter(({ value }) => value !== "");
  const parts = filled.map(({ value, offset, isApart }) => ({ text: textOf(value), offset, isApart }));
  const whole = repeatedWhole(parts.map(({ text }) => text));
  return whole === null ? joined(parts, false) : { text: whole, offset: parts[0]?.offset ?? 0 };
}

/** Some servers send all the text so far in each event, or once more in the last. "ha", "ha", "haha" is neither. */
export function repeatedWhole(texts: string[]): string | null {
  const last = texts.at(-1) ?? "";
  const before = texts.slice(0, -1);
  const repeats = before.join("") === last || before.every((text, index) => texts[index + 1]?.startsWith(text));
  return repeats && new Set(texts).size > 2 ? last : null;
}
