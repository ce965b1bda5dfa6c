import { textOf, type Value } from "../../exact-json.ts";
import type { Dialect, RuleReader } from "./dialect.ts";

type TextRule = Dialect["text"][number];

interface Text {
  text: string;
  /** Where in the body it began. */
  offset: number;
}

/** Gathers the answer's text from the events that a dialect's text rules pick. */
export class TextParts {
  private readonly parts = new Map<string, Text>();
  private readonly fallbacks = new Map<TextRule, Text>();
  private latest: Text | undefined;
  private readonly reader: RuleReader;

  constructor(reader: RuleReader) {
    this.reader = reader;
  }

  take(rule: TextRule, data: Value, offset: number): void {
    const pieces = this.reader.all(data, rule.path).filter((piece) => typeof piece === "string");
    if (pieces.length === 0) return;
    const text = pieces.join("");
    if (rule.mode === "fallback") {
      this.fallbacks.set(rule, extend(this.fallbacks.get(rule), text, offset));
      return;
    }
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
    const candidates = [main, ...dialect.text.map((rule) => this.fallbacks.get(rule))];
    return candidates.find((candidate) => candidate?.text) ?? candidates.find((candidate) => candidate);
  }
}

function extend(before: Text | undefined, text: string, offset: number): Text {
  return before?.text ? { text: before.text + text, offset: before.offset } : { text, offset };
}
