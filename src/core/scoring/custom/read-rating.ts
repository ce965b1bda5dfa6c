import { isJsonObject, type Json } from "../../json.ts";
import { fieldsOf, hidesVerdict, splitJson } from "../judging/reply-json.ts";
import { withoutEmphasis } from "../judging/reply-text.ts";
import { declinesToJudge } from "./leaning.ts";

/** A number in a judge's reply, with whatever the reply says about its scale. */
export interface Rating {
  value: number;
  min?: number;
  max?: number;
}

const NUMBER = String.raw`[-+]?(?:\d{1,12}(?:\.\d{1,20})?|\.\d{1,20})`;
const FIGURE = String.raw`(?<value>${NUMBER})(?: ?(?<percent>%)| ?(?:/|\(?out of) ?(?<max>${NUMBER})\)?)?`;
// What follows would make it another number, or a choice between two: "0,5", "1e2", "2-3", "2 or 3", "2 → 3", "2 of the 3".
const COMPLETE = String.raw`(?![\p{L}\d%]|[.,:]\d| ?/| ?(?:[-–—→]|[-=]>|to|or) ?\d| of )`;
const ALONE = new RegExp(String.raw`^[\["'(]{0,2}${FIGURE}[\]"')]{0,2}\.?$`, "iu");
const EXPLAINED = new RegExp(String.raw`^${FIGURE}(?: ?[=:] ?| [-–—] | \()\p{L}`, "iu");
// These speak of the scale or of the judge, and not of the answer.
const OTHER_SCORE = String.raw`\b(?:max(?:imum)?|min(?:imum)?|highest|lowest|top|perfect|possible|pass(?:ing)?|confidence)[ _]`;
const LABELLED = new RegExp(
  String.raw`(?<![\p{L}\d]|${OTHER_SCORE})(?<final>(?:final|overall|total)[ _])?(?:score|rating)(?: ?[(\[](?<scale>[^()\[\]\n]{1,40})[)\]])?(?: ?[:=：]| is:?)\s{0,4}\[{0,2}${FIGURE}${COMPLETE}`,
  "giu",
);
// These are too loose to be read as the score, yet a score that differs from one is in doubt.
const RIVAL = new RegExp(
  String.raw`\b(?:overall|score|rating|grade|(?:rate|give) (?:it|this)|(?:revised|lowered|adjusted) to|(?:final|total|verdict|average|correction)(?= ?:)|result(?=: \d+/)|(?:actually|i mean)(?=,? \d))\b(?: ?\([^()\n]{1,40}\))?[^\d\n.(]{0,30}?\s{0,4}(?<![\p{L}\d])(?<value>${NUMBER})(?!\.?\d|\p{L}| (?!out of|or |to |for |overall|points|stars|because|since)\p{L}| ?(?:[-–—]|to) ?\d+(?:\)| scale))`,
  "giu",
);
const OVERALL_HEADING = /(?<![\p{L}\d])(?:final|overall|total)[ _](?:score|rating) ?[:=]/giu;
// "Style score: 9/10" is the verdict only if no other part has one.
const NAMES_A_PART = /^(?!my |the |a )\p{L}+ $/iu;
const SCORE_OF_PART = new RegExp(String.raw`: (?<value>${NUMBER}) ?/ ?\d`, "g");
// A score that is supposed, denied, asked about or only one part's.
const SUPPOSED_BEFORE =
  /(?:\b(?:if|unless|example)\b[^.!?\n]*|(?:\b(?:not|never)|n['’]t) (?:give|deserve|merit|earn|get|say)(?: \p{L}+){0,2} )$/iu;
const SUPPOSED_AFTER = /^(?:[?+]|,? (?:only )?(?:if|unless)\b| for [^.\n]*\d for )/i;
/** Of the text on each side of a score, so that the time stays linear. */
const NEARBY = 100;
const SCALE_MENTION = new RegExp(String.raw`(?:\[|\bscale (?:of|from) )${NUMBER} ?(?:[-–—]|to) ?${NUMBER}\]?`, "gi");
const QUOTATION = /"[^"\n]{1,300}"|“[^“”\n]{1,300}”|^>.*/gm;
const SCORE_KEYS = ["score", "rating", "overall_score", "overall_rating", "final_score", "total_score", "overall"];
const STATED_SCALE = new RegExp(`(?:(?<min>${NUMBER}) ?(?:[-–—]|to) ?|out of |/)(?<max>${NUMBER})`, "i");

function toRating(groups: Record<string, string | undefined> = {}): Rating {
  const stated = STATED_SCALE.exec(groups.scale ?? "")?.groups;
  const max = groups.percent ? "100" : (groups.max ?? stated?.max);
  return {
    value: Number(groups.value),
    ...(stated?.min !== undefined && { min: Number(stated.min) }),
    ...(max !== undefined && { max: Number(max) }),
  };
}

function tidy(text: string): string {
  return withoutEmphasis(text)
    .replaceAll("−", "-")
    .replace(/[０-９．／]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[^\S\n]+/g, " ")
    .trim();
}

/** Text that is one number and nothing else: `3`, `3/3`, `85%`. */
export function readFigure(text: string): Rating | null {
  const match = ALONE.exec(tidy(text));
  return match && toRating(match.groups);
}

/** The one rating that a reply gives, or `null` if it gives none or several. No number is picked out of prose. */
export function readRating(reply: string): Rating | null {
  const split = splitJson(reply);
  if (hidesVerdict(split, SCORE_KEYS) || declinesToJudge(split.prose)) return null;
  const inJson = split.objects
    .flatMap((object) => fieldsOf(object, SCORE_KEYS).filter((field) => field === object.score || ratingOfJson(field)))
    .map(ratingOfJson);
  // A score that the judge quotes is the answer's or the prompt's, unless the whole reply is in quotation marks.
  const whole = tidy(split.prose);
  const text = whole.replace(QUOTATION, (quotation) => (quotation === whole ? quotation : '""'));
  return agreed([...inJson, ...ratingsInProse(text, inJson.length > 0)]);
}

function ratingOfJson(score: Json): Rating | null {
  if (typeof score === "number") return { value: score };
  if (isJsonObject(score)) return typeof score.score === "number" ? { value: score.score } : null;
  return typeof score === "string" ? readFigure(score) : null;
}

function agreed(ratings: (Rating | null)[]): Rating | null {
  const last = ratings.at(-1) ?? null;
  return ratings.every((rating) => rating !== null && rating.value === last?.value) ? last : null;
}

/** Scores of parts may lead up to an overall one. In any other order, nothing says which of several is the verdict. */
function ratingsInProse(text: string, hasJson: boolean): (Rating | null)[] {
  const labelled = [...text.matchAll(LABELLED)];
  const last = labelled.at(-1);
  if (!last) return hasJson ? [] : unlabelledRatings(text);
  const starts = new Set(labelled.map(({ index }) => index));
  if ([...text.matchAll(OVERALL_HEADING)].some(({ index }) => !starts.has(index))) return [null];
  const concludes = last.groups?.final !== undefined;
  const stated = concludes ? labelled.filter((match) => match.groups?.final) : labelled;
  if (stated.every(isSupposed)) return [null];
  const rest = concludes ? text.slice(last.index) : text;
  const lines = rest.split("\n").map((line) => line.trim());
  const alone = [lines[0], lines.at(-1)].map((line) => ALONE.exec(line ?? "")).filter((match) => match !== null);
  const isOfPart = !concludes && NAMES_A_PART.test(text.slice(0, last.index).split("\n").at(-1) ?? "");
  const parts = isOfPart ? text.matchAll(SCORE_OF_PART) : [];
  return [...rest.replace(SCALE_MENTION, "").matchAll(RIVAL), ...parts, ...alone, ...stated].map((match) =>
    toRating(match.groups),
  );
}

function isSupposed({ 0: written, index, input }: RegExpExecArray): boolean {
  const end = index + written.length;
  return (
    SUPPOSED_BEFORE.test(input.slice(Math.max(0, index - NEARBY), index)) ||
    SUPPOSED_AFTER.test(input.slice(end, end + NEARBY))
  );
}

/** A prompt that ends in "Score:" gets the number first and the explanation after; others get it last. */
function unlabelledRatings(text: string): Rating[] {
  const lines = text.split("\n").map((line) => line.trim());
  const matches = lines.map((line) => ALONE.exec(line) ?? EXPLAINED.exec(line));
  if (!matches[0] && !matches.at(-1)) return [];
  return matches.flatMap((match) => (match ? [toRating(match.groups)] : []));
}
