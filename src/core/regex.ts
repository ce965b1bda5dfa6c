import { RE2JS } from "re2js";
import { type AppError, invalid, messageOf } from "./errors.ts";
import { LIMITS } from "./limits.ts";

export interface PatternMatch {
  text: string;
  index: number;
  /** Group 1 onwards; `null` for one that took no part. */
  groups: (string | null)[];
  /** Group 1, or the whole match if the pattern has no group. Among alternatives, the first that took part. */
  capture: string;
}

/** A user's regular expression. One search takes time linear in the text. */
export interface Pattern {
  groupCount: number;
  test(text: string): boolean;
  first(text: string): PatternMatch | null;
  last(text: string): PatternMatch | null;
  all(text: string): Generator<PatternMatch>;
}

const FLAG_BITS = new Map([
  ["i", RE2JS.CASE_INSENSITIVE],
  ["m", RE2JS.MULTILINE],
  ["s", RE2JS.DOTALL],
]);

/** Counted repeats multiply a short pattern into a large program, and every character pays for its size. */
const MAX_PROGRAM_SIZE = 20_000;

/** Escapes and character classes are matched first, so that their contents are not taken for syntax. */
const SYNTAX = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?(?:[=!>]|P=|<[=!])/gs;

/** Throws `invalid_pattern`, naming what is wrong or not supported. `flags` is any of i, m and s. */
export function compilePattern(source: string, flags = ""): Pattern {
  const compiled = compile(source, flags);
  const groupCount = compiled.groupCount();

  function* all(text: string): Generator<PatternMatch> {
    const matcher = compiled.matcher(text);
    while (matcher.find()) {
      const whole = matcher.group() ?? "";
      const groups = Array.from({ length: groupCount }, (_, index) => matcher.group(index + 1));
      const capture = groupCount === 0 ? whole : (groups.find((group) => group !== null) ?? "");
      yield { text: whole, index: matcher.start(), groups, capture };
    }
  }

  function last(text: string): PatternMatch | null {
    let found: PatternMatch | null = null;
    for (const match of all(text)) found = match;
    return found;
  }

  return {
    groupCount,
    all,
    last,
    test: (text) => compiled.test(text),
    first: (text) => all(text).next().value ?? null,
  };
}

function compile(source: string, flags: string): RE2JS {
  if (source.length > LIMITS.patternLength) {
    throw refusal(`is over the limit of ${LIMITS.patternLength.toLocaleString("en")} characters.`);
  }
  let bits = flagBits(flags);
  for (const [token] of source.matchAll(SYNTAX)) {
    const feature = unsupportedFeature(token);
    if (feature) throw refusal(`uses ${feature}, which is not supported because it can take unbounded time.`);
    if (token === "(?<=" || token === "(?<!") bits |= RE2JS.LOOKBEHINDS;
  }
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(respell(source), bits);
  } catch (error) {
    throw refusal(`is not valid: ${messageOf(error).replace("error parsing regexp: ", "")}`);
  }
  if (compiled.programSize() > MAX_PROGRAM_SIZE) throw refusal("is too large. Use smaller counts in its {n} repeats.");
  return compiled;
}

function flagBits(flags: string): number {
  let bits = 0;
  for (const flag of flags) {
    const bit = FLAG_BITS.get(flag);
    if (bit === undefined) throw refusal(`has the unknown flag "${flag}". The flags are i, m and s.`);
    bits |= bit;
  }
  return bits;
}

function unsupportedFeature(token: string): string | null {
  if (token === "(?=" || token === "(?!") return `a lookahead, ${token}…)`;
  if (token === "(?>") return "an atomic group, (?>…)";
  return /^(?:\\[1-9k]|\(\?P=)/.test(token) ? `a backreference, ${token}` : null;
}

/** JavaScript's and Python's spellings of what RE2 writes another way. */
function respell(source: string): string {
  return source.replace(/\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]+)\}|.)/gs, (token, short?: string, long?: string) => {
    const code = short ?? long;
    if (code) return `\\x{${code}}`;
    return token === "\\Z" ? "\\z" : token;
  });
}

function refusal(problem: string): AppError {
  return invalid("invalid_pattern", `The regular expression ${problem}`);
}
