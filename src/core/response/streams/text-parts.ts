import { numberOf, textOf, type Value } from "../../exact-json.ts";
import type { Dialect, RuleReader } from "./dialect.ts";

type TextRule = Dialect["text"][number];

interface Text {
  text: string;
  /** Where in the body it began. */
  offset: number;
}

interface Piece {
  value: Value;
  offset: number;
}

/** Gathers the answer's text from the events that a dialect's text rules pick. */
export class TextParts {
  private readonly parts = new Map<string, Text>();
  private readonly fallbacks = new Map<TextRule, Piece[]>();
  private latest: Text | undefined;
  private readonly reader: RuleReader;

  constructor(reader: RuleReader) {
    this.reader = reader;
  }

  take(rule: TextRule, data: Value, offset: number): void {
    const found = this.reader.all(data, rule.path);
    if (rule.mode === "fallback") {
      const held = this.fallbacks.get(rule) ?? [];
      for (const value of found) held.push({ value, offset });
      this.fallbacks.set(rule, held);
      return;
    }
    const pieces = found.filter((piece) => typeof piece === "string");
    if (pieces.length === 0) return;
    const text = pieces.join("");
    const key = textOf(this.reader.first(data, rule.part) ?? "");
    const before = this.parts.get(key);
    const part = extend(before, text, offset);
    if (rule.mode === "replace") part.text = text;
    this.parts.set(key, part);
    if (text !== "" || before === this.latest) this.latest = part;
  }

  /** `undefined` if no rule found any text, not even empty. */
  result(dialect: Dialect): Text | undefined {
    const parts = dialect.keep === "last_part" && this.latest ? [this.latest] : [...this.parts.values()];
    const main = parts.reduce<Text | undefined>((joined, part) => extend(joined, part.text, part.offset), undefined);
    const candidates = [main, ...dialect.text.map((rule) => joinPieces(this.fallbacks.get(rule) ?? []))];
    return candidates.find((candidate) => candidate?.text) ?? candidates.find((candidate) => candidate);
  }
}

function extend(before: Text | undefined, text: string, offset: number): Text {
  return before?.text ? { text: before.text + text, offset: before.offset } : { text, offset };
}

/** Among text, a number is a token that the server took for JSON. Numbers alone are ids or counts. */
function joinPieces(pieces: Piece[]): Text | undefined {
  if (!pieces.some(({ value }) => typeof value === "string")) return undefined;
  const filled = pieces.filter(({ value }) => (typeof value === "string" ? value !== "" : numberOf(value) !== null));
  return { text: withoutRepeats(filled.map(({ value }) => textOf(value))), offset: filled[0]?.offset ?? 0 };
}

/** Some servers send all the text so far in each event, or once more in the last. "ha", "ha", "haha" is neither. */
function withoutRepeats(texts: string[]): string {
  const last = texts.at(-1) ?? "";
  const before = texts.slice(0, -1);
  const repeats = before.join("") === last || before.every((text, index) => texts[index + 1]?.startsWith(text));
  return repeats && new Set(texts).size > 2 ? last : texts.join("");
}
