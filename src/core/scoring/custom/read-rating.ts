import type { Json } from "../../json.ts";
import { fieldOf, splitJson, withoutEmphasis } from "../judging/reply-text.ts";

/** A number in a judge's reply, with whatever the reply says about its scale. */
export interface Rating {
  value: number;
  min?: number;
  max?: number;
}

const NUMBER = String.raw`[-+]?(?:\d{1,12}(?:\.\d{1,20})?|\.\d{1,20})`;
const FIGURE = String.raw`(?<value>${NUMBER})(?: ?(?<percent>%)| ?(?:/|\(?out of) ?(?<max>${NUMBER})\)?)?`;
// What follows would make it another number, or a choice between two: "0,5", "1e2", "2-3", "2 or 3", "2 of the 3".
const COMPLETE = String.raw`(?![\p{L}\d%]|[.,:]\d| ?/| ?(?:[-–—]|to|or) ?\d| of )`;
const ALONE = new RegExp(String.raw`^[\["'(]{0,2}${FIGURE}[\]"')]{0,2}\.?$`, "iu");
const EXPLAINED = new RegExp(String.raw`^${FIGURE}(?: ?[=:] ?| [-–—] | \()\p{L}`, "iu");
const LABELLED = new RegExp(
  String.raw`(?<![\p{L}\d])(?<final>(?:final|overall)[ _])?(?:score|rating)(?: ?[(\[](?<scale>[^()\[\]\n]{1,40})[)\]])?(?: ?[:=：]| is:?)\s{0,4}\[{0,2}${FIGURE}${COMPLETE}`,
  "giu",
);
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
  const { objects, prose } = splitJson(reply);
  const inJson = objects.flatMap((object) => {
    const score = fieldOf(object, ["score"]);
    return score === undefined ? [] : [ratingOfJson(score)];
  });
  const text = tidy(prose);
  const labelled = labelledRatings(text);
  return agreed(inJson.length + labelled.length > 0 ? [...inJson, ...labelled] : unlabelledRatings(text));
}

function ratingOfJson(score: Json): Rating | null {
  if (typeof score === "number") return { value: score };
  return typeof score === "string" ? readFigure(score) : null;
}

function agreed(ratings: (Rating | null)[]): Rating | null {
  const last = ratings.at(-1) ?? null;
  return ratings.every((rating) => rating !== null && rating.value === last?.value) ? last : null;
}

/** Judges quote and revise scores on the way to their own, so the last one wins if it stands as a conclusion. */
function labelledRatings(text: string): Rating[] {
  const matches = [...text.matchAll(LABELLED)];
  const last = matches.at(-1);
  if (!last) return [];
  const before = text.slice(Math.max(0, last.index - 8), last.index);
  const concludes = last.groups?.final !== undefined || /(?:\n[# ]*|[.!?] )$/.test(before);
  return (concludes ? [last] : matches).map((match) => toRating(match.groups));
}

/** A prompt that ends in "Score:" gets the number first and the explanation after; others get it last. */
function unlabelledRatings(text: string): Rating[] {
  const lines = text.split("\n").map((line) => line.trim());
  const matches = lines.map((line) => ALONE.exec(line) ?? EXPLAINED.exec(line));
  if (!matches[0] && !matches.at(-1)) return [];
  return matches.flatMap((match) => (match ? [toRating(match.groups)] : []));
}
