import { invalid, tooLarge } from "../../errors.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";

export interface JsonText {
  line: number;
  text: string;
}

/** Escapes and indentation can make a case several times as long as it is when stored. */
const LONGEST_VALUE = LIMITS.caseBytes * 6;

/**
 * Cuts a stream into its cases, whether they follow one another or are items of an array, so that only one is in
 * memory at a time. It follows brackets and strings only; `JSON.parse` checks the rest.
 * `@streamparser/json` 0.0.26 is as fast, but drops a U+FEFF from the start of a text, which changes the case and its
 * hash, and refuses a comma after the last case.
 */
export class JsonSplitter {
  #line = 1;
  #startLine = 0;
  #pending = "";
  #depth = 0;
  #inString = false;
  #isEscaped = false;
  #place: "start" | "sequence" | "array" | "after" = "start";
  #skip: number;
  /** What follows the array: nothing, or the rest of an object around it. */
  #tail = "";
  readonly #isWrapped: boolean;

  /** `wrapperLength` is that of the `{"cases":` in front of the array, if there is one. */
  constructor(wrapperLength: number) {
    this.#skip = wrapperLength;
    this.#isWrapped = wrapperLength > 0;
  }

  push(piece: string): JsonText[] {
    const values: JsonText[] = [];
    let start = 0;
    for (let at = 0; at < piece.length; at += 1) {
      const character = piece[at] as string;
      if (character === "\n") this.#line += 1;
      if (this.#startLine === 0) {
        if (!this.#startsValue(character)) continue;
        this.#startLine = this.#line;
        start = at;
      }
      if (!this.#endsValue(character)) continue;
      values.push({ line: this.#startLine, text: this.#pending + piece.slice(start, at + 1) });
      this.#pending = "";
      this.#startLine = 0;
    }
    if (this.#startLine > 0) this.#pending += piece.slice(start);
    if (this.#pending.length + this.#tail.length > LONGEST_VALUE) {
      const problem = `The case is over the limit of ${formatMegabytes(LIMITS.caseBytes)}, or a bracket is left open.`;
      throw tooLarge("case_too_large", `Line ${this.#startLine || this.#line}: ${problem}`);
    }
    return values;
  }

  end(): void {
    if (this.#startLine > 0) throw malformedJson(this.#startLine, "A bracket or quote is left open.");
    if (this.#place === "array") throw malformedJson(this.#line, "The file ends before the list's closing ].");
    if (!this.#isWrapped) return;
    try {
      JSON.parse(`{"cases":[]${this.#tail}`);
    } catch {
      throw malformedJson(this.#line, "The object around the list of cases is not closed, or more follows it.");
    }
  }

  #startsValue(character: string): boolean {
    if (this.#skip > 0) {
      this.#skip -= 1;
    } else if (this.#place === "after" && this.#isWrapped) {
      this.#tail += character;
    } else if (character === "[" && this.#place === "start") {
      this.#place = "array";
    } else if (character === "]" && this.#place === "array") {
      this.#place = "after";
    } else if (!/[\s,]/.test(character)) {
      if (this.#place === "after") throw malformedJson(this.#line, "More follows the end of the list.");
      if (character !== "{" && character !== '"') {
        throw malformedJson(this.#line, `A case starts with "{", not with ${JSON.stringify(character)}.`);
      }
      if (this.#place === "start") this.#place = "sequence";
      return true;
    }
    return false;
  }

  #endsValue(character: string): boolean {
    if (this.#isEscaped) {
      this.#isEscaped = false;
    } else if (this.#inString) {
      if (character === "\n") throw malformedJson(this.#line - 1, "A quote is left open; write a line break as \\n.");
      this.#isEscaped = character === "\\";
      this.#inString = character !== '"';
    } else if (character === '"') {
      this.#inString = true;
    } else if (character === "{" || character === "[") {
      this.#depth += 1;
      if (this.#depth > LIMITS.nesting) {
        const problem = `The case is nested more than ${LIMITS.nesting} levels deep, or a bracket is left open.`;
        throw tooLarge("nested_too_deeply", `Line ${this.#startLine}: ${problem}`);
      }
    } else if (character === "}" || character === "]") {
      this.#depth -= 1;
    }
    return this.#depth === 0 && !this.#inString;
  }
}

export function malformedJson(line: number, problem: string): Error {
  return invalid("invalid_json", `Line ${line} is not valid JSON. ${problem}`);
}
