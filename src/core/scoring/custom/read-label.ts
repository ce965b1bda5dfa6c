import { fieldOf, splitJson, withoutEmphasis } from "../judging/reply-text.ts";
import { comparable } from "../text/case-folding.ts";

export function plainLabel(text: string): string {
  return comparable(withoutEmphasis(text), false)
    .replace(/[^\S\n]+/g, " ")
    .trim();
}

const VERDICT_KEYS = ["label", "verdict", "score", "rating", "classification", "result", "answer"];
const VERDICT_PREFIX = new RegExp(`^[# ]*(?:final |overall )?(?:${VERDICT_KEYS.join("|")}) ?: ?`);
const NEGATION =
  /(?:\b(?:not|never|neither|nor|no|non|un|hardly|far from|cannot|whether|if)|n['’]t)[ -](?:[\p{L}']+ ){0,3}["']?$/u;
const DENIAL = /^["']? ?[:?=] ?(?:no|false)(?:$|[.,;}\n])/;
// Scripts without spaces have no whole words to look for.
const JOINED = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_]`;

/** The one label that a reply gives, or `null` if it gives none, several, or one that it negates. */
export function readLabel(reply: string, labels: string[]): string | null {
  const byPlain = new Map(labels.map((label) => [plainLabel(label), label]));
  const { objects, prose } = splitJson(reply);
  const fields = objects.map((object) => fieldOf(object, VERDICT_KEYS)).filter((field) => field !== undefined);
  const text = plainLabel(fields.length > 0 ? fields.map((field) => JSON.stringify(field)).join("\n") : prose);

  // A line that is nothing but a label outweighs the words of the explanation around it.
  const declared = text.split("\n").flatMap((line) => {
    const bare = line.trim().replace(VERDICT_PREFIX, "");
    return byPlain.get(bare) ?? byPlain.get(bare.replace(/^["'[(]{1,2}|["'\]).!。]{1,3}$/g, "")) ?? [];
  });
  const found = new Set(declared.length > 0 ? declared : mentionedLabels(text, byPlain));
  return found.size === 1 ? ([...found][0] ?? null) : null;
}

function mentionedLabels(text: string, byPlain: Map<string, string>): (string | null)[] {
  // Longest first, so that a label "not safe" is not read as "safe".
  const alternatives = [...byPlain.keys()]
    .sort((a, b) => b.length - a.length)
    .map((label) => label.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const word = new RegExp(`(?<!${JOINED})(?:${alternatives.join("|")})(?!${JOINED})`, "gu");
  return [...text.matchAll(word)].map((match) => {
    const end = match.index + match[0].length;
    const isNegated =
      NEGATION.test(text.slice(Math.max(0, match.index - 60), match.index)) || DENIAL.test(text.slice(end, end + 20));
    return isNegated ? null : (byPlain.get(match[0]) ?? null);
  });
}
