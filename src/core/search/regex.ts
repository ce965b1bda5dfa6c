import { RE2JS } from "re2js";
import { type AppError, invalid, messageOf } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { formatCount } from "../text.ts";

export interface PatternMatch {
  text: string;
  index: number;
  /** Group 1, or the whole match if the pattern has no group. Among alternatives, the first that took part. */
  capture: string;
}

/** A user's regular expression. One search takes time linear in the text, and throws for a text too long for the pattern's size. */
export interface Pattern {
  hasGroup: boolean;
  test(text: string): boolean;
  first(text: string): PatternMatch | null;
  /** Throws where finding it could take quadratic time. */
  last(text: string): PatternMatch | null;
  /** Replaces every match that is not empty. Where going on could take quadratic time, it replaces all the rest. */
  replace(text: string, replacement: string): string;
}

const FLAG_BITS = new Map([
  ["i", RE2JS.CASE_INSENSITIVE],
  ["m", RE2JS.MULTILINE],
  ["s", RE2JS.DOTALL],
]);

/** Counted repeats multiply a short pattern into a large program, and every character pays for its size. */
const MAX_PROGRAM_SIZE = 20_000;

/** Such a pattern costs no more than the other work on a long answer does, so it may search any. */
const SMALL_PROGRAM_SIZE = 30;

/** Escapes and character classes are matched first, so that their contents are not taken for syntax. */
const SYNTAX = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?(?:[=!>]|P=|<[=!])/gs;

const BEYOND_ASCII = /(?!\w)[\p{L}\p{M}\p{N}]/u;

/** With `a+b|a`, a branch that fails late is read again for every match. Only a choice or a repeated group allows that. */
const MAY_REREAD = /\||\)[?*+{]/;

/**
 * Throws `invalid_pattern`, naming what is wrong or not supported. `flags` is any of i, m and s. With `anyScript`,
 * \w takes the letters of every script, as in Python.
 */
export function compilePattern(source: string, flags = "", { anyScript = false } = {}): Pattern {
  const compiled = compile(source, flags, false);
  let widened = anyScript && /\\w/i.test(source) ? null : compiled;
  // The letters of every script take ten times as long to compile, and most answers need none of them.
  const programFor = (text: string): RE2JS => {
    if (widened === compiled || !BEYOND_ASCII.test(text)) return compiled;
    widened ??= compile(source, flags, true);
    return widened;
  };
  const mostRereading = MAY_REREAD.test(source) ? LIMITS.patternRereading : Infinity;

  const longestText =
    compiled.programSize() <= SMALL_PROGRAM_SIZE ? Infinity : Math.floor(LIMITS.patternSteps / compiled.programSize());

  function affordable(text: string): string {
    if (text.length <= longestText) return text;
    const [most, given] = [longestText, text.length].map(formatCount);
    throw refusal(
      `can search ${most} characters at most, and this text has ${given}. Use smaller counts in its {n} repeats.`,
    );
  }

  function first(text: string, from = 0): PatternMatch | null {
    const matcher = programFor(text).matcher(affordable(text));
    if (!matcher.find(from)) return null;
    const whole = matcher.group() ?? "";
    const groups = Array.from({ length: compiled.groupCount() }, (_, index) => matcher.group(index + 1));
    const capture = groups.length === 0 ? whole : (groups.find((group) => group !== null) ?? "");
    return { text: whole, index: matcher.start(), capture };
  }

  function last(text: string): PatternMatch | null {
    const matcher = programFor(text).matcher(affordable(text));
    let start: number | undefined;
    for (let rereading = 0; matcher.find(); ) {
      start = matcher.start();
      rereading += text.length - start;
      if (rereading > mostRereading) throw refusal("matches too often in this long text to find its last match.");
    }
    return start === undefined ? null : first(text, start);
  }

  function replace(text: string, replacement: string): string {
    if (text.length > longestText) return replacement;
    if (!programFor(text).test(text)) return text;
    const matcher = programFor(text).matcher(text);
    let [replaced, end] = ["", 0];
    for (let rereading = 0; matcher.find(); ) {
      rereading += text.length - matcher.start();
      if (rereading > mostRereading) return replaced + replacement;
      if (matcher.end() === matcher.start()) continue;
      replaced += text.slice(end, matcher.start()) + replacement;
      end = matcher.end();
    }
    return replaced + text.slice(end);
  }

  return {
    hasGroup: compiled.groupCount() > 0,
    first,
    last,
    replace,
    test: (text) => programFor(text).test(affordable(text)),
  };
}

function compile(source: string, flags: string, anyScript: boolean): RE2JS {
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
    compiled = RE2JS.compile(respell(source, anyScript), bits);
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

const ESCAPE = /\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]+)\}|Q.*?(?:\\E|$)|.)/gs;
const ESCAPE_OR_CLASS = new RegExp(String.raw`${ESCAPE.source}|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]`, "gs");
/** RE2's \s is ASCII alone, and models write "71 %" with a no-break space. */
const SPACES = String.raw`\v\s\p{Z}`;
const WORD_CHARACTERS = String.raw`\w\p{L}\p{M}\p{N}`;

/** JavaScript's and Python's spellings of what RE2 writes another way. */
function respell(source: string, anyScript: boolean): string {
  const members: Record<string, string | undefined> = { "\\s": SPACES, "\\w": anyScript ? WORD_CHARACTERS : undefined };
  const inClass = (token: string, short?: string, long?: string): string =>
    (short ?? long) ? `\\x{${short ?? long}}` : (members[token] ?? token);
  return source.replace(ESCAPE_OR_CLASS, (token, short?: string, long?: string) => {
    if (token.startsWith("[")) return token.replace(ESCAPE, inClass);
    const widened = members[token.toLowerCase()];
    if (widened) return token in members ? `[${widened}]` : `[^${widened}]`;
    return token === "\\Z" ? "\\z" : inClass(token, short, long);
  });
}

function refusal(problem: string): AppError {
  return invalid("invalid_pattern", `The regular expression ${problem}`);
}
