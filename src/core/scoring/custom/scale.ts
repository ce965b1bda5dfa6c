import * as z from "zod";
import type { Scale } from "../../contracts/evaluator.ts";
import { errored, type Measurement, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";

export const scaleShape = {
  min_score: z.number().optional().meta({ title: "Lowest score", description: "The number that counts as 0." }),
  max_score: z.number().optional().meta({ title: "Highest score", description: "The number that counts as 1." }),
};

interface Range {
  min: number;
  max: number;
}

export const DEFAULT_SCALE: Scale = { min: 0, max: 100, source: "default" };

const SET_THE_SCALE = "Set config.min_score and config.max_score.";

const BOUND = String.raw`([-−]?\d{1,9}(?:\.\d{1,9})?)`;
const GLOSS = String.raw`(?: ?\([^()\n]{1,60}\))?`;
// Part of a date, a version or a code.
const START = String.raw`(?<![\p{L}\d.\-–/:])`;
const END = String.raw`(?![\p{L}\d]|[.\-–/:]\d)`;
// "In 2-3 sentences" is a length, not a scale.
const UNIT = String.raw`(?! (?:[a-z]{1,12} )?(?:sentence|word|line|paragraph|bullet|character|example|minute|hour|day|week|month|year)s\b)`;
const RANGE = new RegExp(
  String.raw`${START}(?:between ${BOUND}${GLOSS} and ${BOUND}|${BOUND}%?${GLOSS}(?: ?[-–—] ?| to | through |-to-|\.\.)\+?${BOUND})${END}${UNIT}`,
  "giu",
);
const INTERVAL = new RegExp(String.raw`\b(?:in|range|interval|scale)(?: of|:)? \[${BOUND}, ?${BOUND}\]`, "giu");
const OUT_OF = new RegExp(String.raw`\bout of ${BOUND}${END}${UNIT}`, "giu");

/** The distinct ranges that a prompt states. "Out of 10" counts, as 0 to 10, where there is no other. */
function statedRanges(prompt: string): Range[] {
  const text = prompt.replaceAll("*", "").replace(/[^\S\n]+/g, " ");
  const toNumber = (bound = ""): number => Number(bound.replace("−", "-"));
  const spans = [...text.matchAll(RANGE), ...text.matchAll(INTERVAL)]
    .map((match) => ({ min: toNumber(match[1] ?? match[3]), max: toNumber(match[2] ?? match[4]) }))
    .filter(({ min, max }) => min < max);
  const tops = [...text.matchAll(OUT_OF)]
    .map((match) => ({ min: 0, max: toNumber(match[1]) }))
    .filter(({ max }) => max > 0 && !spans.some((span) => span.max === max));
  return [...new Map([...spans, ...tops].map((range) => [describeRange(range), range])).values()];
}

export function describeRange({ min, max }: Range): string {
  return `${min} to ${max}`;
}

export function fixScale(config: { min_score?: number; max_score?: number }, prompt: string): Scale {
  const { min_score, max_score } = config;
  const ranges = min_score !== undefined && max_score !== undefined ? [] : statedRanges(prompt);
  if (ranges.length > 1) {
    const listed = ranges.slice(0, 5).map(describeRange).join(", ");
    const message = `It states several ranges (${listed}). Give the scale in config.min_score and config.max_score.`;
    throw invalidSetting("eval_prompt", message, "ambiguous_scale");
  }
  const stated: Scale = ranges[0] ? { ...ranges[0], source: "prompt" } : DEFAULT_SCALE;
  if (min_score === undefined && max_score === undefined) return stated;
  const scale: Scale = { min: min_score ?? stated.min, max: max_score ?? stated.max, source: "config" };
  if (scale.min < scale.max) return scale;
  throw invalidSetting("config.max_score", `The scale would run from ${describeRange(scale)}. Its top must be higher.`);
}

/** `origin` begins the reason: "The judge gave". */
export function normalize(raw: number, scale: Scale, origin: string): Measurement {
  const { min, max } = scale;
  if (!(raw >= min && raw <= max)) {
    const fix = scale.source === "default" ? ` ${SET_THE_SCALE}` : "";
    return errored(
      "score_out_of_range",
      `${origin} ${raw}, which is outside the scale of ${describeRange(scale)}.${fix}`,
    );
  }
  if (scale.source === "default" && raw > 0 && raw < 1) {
    return errored(
      "ambiguous_scale",
      `${origin} ${raw}, which could be on a scale of 0 to 1 or of 0 to 100. ${SET_THE_SCALE}`,
    );
  }
  const reason = `${origin} ${raw} on a scale of ${describeRange(scale)}.`;
  return measured((raw - min) / (max - min), reason, { kind: "rating", raw, min, max });
}
