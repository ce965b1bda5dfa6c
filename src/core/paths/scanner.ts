import { type AppError, invalid } from "../errors.ts";
import { LIMITS } from "../limits.ts";

/** A position in the text of a path. */
export class Scanner {
  readonly source: string;
  private position = 0;

  constructor(source: string) {
    if (source.length > LIMITS.patternLength) {
      throw invalid("invalid_path", `A path has at most ${LIMITS.patternLength.toLocaleString("en")} characters.`);
    }
    this.source = source;
  }

  get done(): boolean {
    return this.position === this.source.length;
  }

  /** Moves past `token`, a sticky pattern, if it comes next. */
  take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.position;
    const match = token.exec(this.source);
    if (match) this.position = token.lastIndex;
    return match;
  }

  expect(token: RegExp, problem: string): RegExpExecArray {
    const match = this.take(token);
    if (!match) throw this.refusal(problem);
    return match;
  }

  /** Text in single or double quotes, with JSON's escapes. */
  takeQuoted(): string | null {
    const match = this.take(/\s*(?:'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)")/sy);
    if (!match) return null;
    const unescapeOne = (sequence: string): string =>
      /^\\(?:[bfnrt]|u....)$/.test(sequence) ? JSON.parse(`"${sequence}"`) : sequence.slice(1);
    return (match[1] ?? match[2] ?? "").replace(/\\(?:u[\da-fA-F]{4}|.)/gs, unescapeOne);
  }

  refusal(problem: string): AppError {
    return invalid(
      "invalid_path",
      `The path ${this.source} is not valid at character ${this.position + 1}: ${problem}`,
    );
  }
}
