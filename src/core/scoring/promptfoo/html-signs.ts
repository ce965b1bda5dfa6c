import { patternOf } from "../patterns.ts";

const TAG_NAME = "[a-zA-Z][a-zA-Z0-9-]*";
/** JavaScript's own \s. */
const SPACE = String.raw`[\s\v\p{Z}\x{feff}]`;
const COMMON_TAGS =
  "a body br button div form h[1-6] head hr html img input li link meta ol p script span style table td th tr ul";

const SURE_SIGNS = [`(?i)<!doctype${SPACE}+html`, String.raw`(?i)<(?:${COMMON_TAGS.replaceAll(" ", "|")})\b`];
const WEAK_SIGNS = [
  `<${TAG_NAME}(?:${SPACE}[^>]*)?>`,
  `<${TAG_NAME}(?:${SPACE}[^>]*)?/>`,
  `</${TAG_NAME}${SPACE}*>`,
  "<!--[^-]*(?:-[^-]+)*-->",
  "&(?:[a-zA-Z]+|#[0-9]+|#x[0-9a-fA-F]+);",
  `${SPACE}[a-zA-Z-]+=${SPACE}*["'][^"']*["']`,
];

/** promptfoo wants one sure sign of HTML, or two kinds of weak one. */
export function containsHtml(text: string): boolean {
  const isThere = (sign: string): boolean => patternOf(sign).first(text) !== null;
  return SURE_SIGNS.some(isThere) || WEAK_SIGNS.filter(isThere).length >= 2;
}
