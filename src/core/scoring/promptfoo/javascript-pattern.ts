import { patternOf } from "../patterns.ts";

const SPACE = String.raw`\s\x{feff}`;
const TOKEN = /\\u[\da-fA-F]{4}|\\.|\[(?:\\.|[^\]\\])*\]|\./gs;
const IN_CLASS = /\\u[\da-fA-F]{4}|\\.|\[/gs;
const SPELLINGS: Record<string, string> = {
  ".": String.raw`[^\n\r\x{2028}\x{2029}]`,
  "[^]": "(?s:.)",
  "[]": String.raw`[^\x00-\x{10ffff}]`,
  "\\s": `[${SPACE}]`,
  "\\S": `[^${SPACE}]`,
};

/** Tests a text as `new RegExp(source)` would, in linear time. Throws for a pattern that cannot be run so. */
export function javascriptPattern(source: string): (text: string) => boolean {
  const respelled = source.replace(TOKEN, (token) => {
    if (token in SPELLINGS) return SPELLINGS[token] as string;
    return token.startsWith("[") ? `[${token.slice(1).replace(IN_CLASS, inClass)}` : escaped(token);
  });
  const pattern = patternOf(byCodeUnit(respelled));
  return (text) => pattern.test(byCodeUnit(text));
}

function inClass(token: string): string {
  return { "[": "\\[", "\\s": SPACE, "\\b": "\\x08" }[token] ?? escaped(token);
}

/** With no `u` flag, `\p` and `\A` are plain letters. */
function escaped(token: string): string {
  if (/^\\ud[89a-f]/i.test(token)) return String.fromCharCode(Number.parseInt(token.slice(2), 16));
  return /^\\(?:(?![bBcdDfknrsStvwWx])[A-Za-z]|[^\0-\x7f])$/.test(token) ? token.slice(1) : token;
}

/** JavaScript matches each half of an emoji by itself, so each half becomes a private character. */
function byCodeUnit(text: string): string {
  return text.replace(/[\ud800-\udfff]/g, (half) => String.fromCodePoint(0xf0000 + half.charCodeAt(0)));
}
