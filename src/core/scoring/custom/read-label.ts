import { asText } from "../../json.ts";
import { fieldsOf, hidesVerdict, splitJson } from "../judging/reply-json.ts";
import { withoutEmphasis } from "../judging/reply-text.ts";
import { comparable } from "../text/case-folding.ts";
import { CONNECTIVE, declinesToJudge, isInDoubt, type Side, SUBJECT } from "./leaning.ts";

export function plainLabel(text: string): string {
  return comparable(withoutEmphasis(text), false)
    .replace(/[^\S\n]+/g, " ")
    .trim();
}

const VERDICT_KEYS = ["label", "verdict", "score", "rating", "classification", "result", "answer"];
export const REASON_KEYS = ["reason", "reasoning", "explanation"];
const HEADINGS = [...VERDICT_KEYS, "grade", "judge?ment", "decision", "conclusion", "assessment", "evaluation"];
const HEADING = `(?:my |the )?(?:final |overall )?(?:${HEADINGS.join("|")})`;
/** The ways to state a label outright. There is no end to the ways to deny one, so those are not listed. */
const STATEMENT = `${CONNECTIVE}(?:(?:${SUBJECT}|${HEADING}) is:? |it['’]s |${HEADING} ?: ?|i (?:would )?(?:find|consider|rate|judge|classify|label) ${SUBJECT} (?:as |to be )?)?`;
const EXPLANATION = String.raw`,? (?:because|since) |(?::| [-–]| ?—) ?(?!not |false|never )(?=\p{L}+ \p{L}+ \p{L})`;
const RESERVATION = /\b(?:but|however|although|though|yet|except|unless|only|actually|partly|partially|if)\b/;
const NEGATION = /\b(?:not|never|hardly|cannot|fails?)\b|n['’]t\b/;
// Scripts without spaces have no whole words to look for.
const JOINED = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_]`;

/** The one label that a reply states, or `null`. A label that prose merely holds is never taken for the verdict. */
export function readLabel(reply: string, labels: Record<string, number>): string | null {
  const split = splitJson(reply);
  if (hidesVerdict(split, VERDICT_KEYS) || declinesToJudge(split.prose)) return null;
  const byPlain = new Map(Object.keys(labels).map((label) => [plainLabel(label), label]));
  const patterns = patternsFor([...byPlain.keys()]);
  const values = Object.values(labels);
  const sideOf = (plain: string): Side => {
    const value = labels[byPlain.get(plain) ?? ""];
    if (value === Math.max(...values)) return 1;
    return value === Math.min(...values) ? -1 : 0;
  };
  const statedIn = (text: string): (string | null)[] => {
    const plain = plainLabel(text);
    const stated = statedLabels(plain, patterns);
    return stated.length > 0 && isDoubted(sentencesIn(plain), patterns, sideOf) ? [null] : stated;
  };

  const inJson = split.objects.flatMap((object) => {
    const [verdict, ...others] = fieldsOf(object, VERDICT_KEYS).map((field) => statedIn(asText(field)));
    if (!verdict) return [];
    if (verdict.some((label) => label !== null && object[label] === false)) return [null];
    // A reason may weigh both sides, but must not conclude on another label.
    const conclusions = fieldsOf(object, REASON_KEYS).flatMap((field) =>
      sentencesIn(plainLabel(asText(field))).slice(-1),
    );
    return [...(verdict.length > 0 ? verdict : [null]), ...others.flat(), ...labelsIn(conclusions, patterns.sentence)];
  });
  const [first = null, ...rest] = new Set([...inJson, ...statedIn(split.prose)]);
  return first !== null && rest.length === 0 ? (byPlain.get(first) ?? null) : null;
}

type Patterns = Record<"line" | "sentence" | "mention", RegExp>;

function patternsFor(labels: string[]): Patterns {
  // Longest first, so that a label "not safe" is not read as "safe".
  const label = labels
    .toSorted((a, b) => b.length - a.length)
    .map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
    .join("|");
  const marked = String.raw`(?:["'“‘[(]{1,2}(${label})\.?["'”’\])]{1,2}|<\w+>(${label})</\w+>|(${label}))`;
  return {
    line: new RegExp(`^[# ]*(?:${HEADING} ?: ?)?${marked}[.!。]?$`, "u"),
    sentence: new RegExp(`^[# ]*${STATEMENT}${marked}(?:[.!。]?$|${EXPLANATION})`, "u"),
    mention: new RegExp(`(?<!${JOINED})(?:${label})(?!${JOINED})`, "gu"),
  };
}

const VERDICT_LINE = /^[# ]*(?:final |overall )?(?:verdict|label) ?: ?\S/;

function sentencesIn(text: string): string[] {
  return text.split(/\n|(?<=[.!?]) |(?<=。)/).flatMap((each) => each.trim() || []);
}

function labelsIn(parts: string[], pattern: RegExp): string[] {
  return parts.flatMap((part) => pattern.exec(part)?.slice(1).find(Boolean) ?? []);
}

/** More is a model that is stuck in a loop. */
const MOST_STATEMENTS = 20;

/** What comes before the last statement of a label is reasoning, which may weigh both sides. What follows must agree. */
function isDoubted(sentences: string[], { sentence }: Patterns, sideOf: (label: string) => Side): boolean {
  const matches = sentences.map((each) => sentence.exec(each));
  if (matches.filter(Boolean).length > MOST_STATEMENTS) return true;
  const last = matches.findLastIndex(Boolean);
  return matches.some((match, at) => {
    const label = match?.slice(1).find(Boolean);
    if (!match || !label) return false;
    const explanation = match.input.slice(match[0].length);
    return isInDoubt({
      label,
      side: sideOf(label),
      isHeading:
        explanation !== "" && /[-–—:] ?$/.test(match[0]) && match[0].replace(/^[# "'“‘[(]+/, "").startsWith(label),
      before: at === last ? (sentences[at - 1] ?? "") : "",
      after: [explanation, ...(at === last ? sentences.slice(at + 1) : [])],
    });
  });
}

/** `null` stands for a verdict that is not plainly one label. */
function statedLabels(text: string, { line, sentence, mention }: Patterns): (string | null)[] {
  const lines = text.split("\n").map((each) => each.trim());
  const sentences = sentencesIn(text);
  const declared = labelsIn(lines, line);
  const stated = labelsIn(sentences, sentence);
  if (sentences.some((each) => VERDICT_LINE.test(each) && !sentence.test(each))) return [null];
  // A line that is nothing but a label outweighs the words of the explanation around it.
  if (declared.length > 0 || stated.length === 0) return [...declared, ...stated];

  const isDenied = (each: string): boolean => !sentence.test(each) && each.search(mention) >= 0 && NEGATION.test(each);
  if (RESERVATION.test(text.replace(mention, "")) || sentences.some(isDenied)) return [null];
  return [...stated, ...(text.match(mention) ?? [])];
}
