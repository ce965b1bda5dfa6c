import * as z from "zod";
import type { PatternMatch } from "../../search/regex.ts";
import { againstExpected } from "../against-expected.ts";
import { checkPattern, matchIn, patternFor, patternShape } from "../custom/capture.ts";
import { DEFAULT_SCALE, fixScale, normalize, scaleShape } from "../custom/scale.ts";
import { maskedLeakIn } from "../masked-answer.ts";
import { defineMetric, type Measurement, type MetricSettings, measured } from "../metric.ts";
import { fieldText } from "../named-fields.ts";
import type { Material } from "../subject.ts";
import { type Amount, bareValue, parseAmount } from "../text/amounts.ts";
import { comparable } from "../text/case-folding.ts";
import { isSameText, plainText } from "../text/comparison.ts";
import { areWithin, parseNumber } from "../text/numbers.ts";
import { literalSchema } from "../text/settings.ts";
import { excerpt, quoted } from "../text/wording.ts";

const configSchema = z.object({
  mode: z.enum(["compare", "score", "present", "absent"]).default("compare").meta({
    title: "Mode",
    description:
      "With score, a captured number is the score itself. present and absent only test for a match, absent in every turn.",
  }),
  ...patternShape("first"),
  tolerance: z.number().min(0).default(0).meta({
    title: "Tolerance",
    description: "How far a number may be from the expected one.",
  }),
  ...scaleShape,
  literal: literalSchema,
});
type RegexSettings = MetricSettings<z.output<typeof configSchema>>;

const NO_MATCH = "The pattern matches nothing in the answer.";

export const regex = defineMetric({
  name: "Regex",
  description: "Takes a value from the answer with your regular expression, and compares it with the expected output.",
  category: "custom",
  version: 1,
  alsoReads: ["expected_output"],
  definitionFields: ["extraction_regex"],
  config: configSchema,
  check(settings) {
    return { warnings: checkPattern(settings), scale: fixScale(settings.config, "") };
  },
  evaluate(material, settings) {
    const { answer, expectations } = material;
    if (settings.config.mode === "present" || settings.config.mode === "absent") return test(material, settings);
    const isComparing = expectations.length > 0;
    if (!isComparing || settings.config.mode === "score") {
      const matches = matchesIn(answer, settings);
      const numbers = isRating(settings) ? matches.map(({ capture }) => numberIn(capture, settings)) : [];
      // A price is no rating.
      const number = numbers.find((each) => each && !each.currency);
      if (number) return normalize(number.value, settings.scale ?? DEFAULT_SCALE, "The answer gives");
      if (!matches[0]) return measured(0, NO_MATCH);
      if (!isComparing) return withCapture(1, matches[0], (captured) => `The pattern matches ${captured}.`);
    }
    const ownTolerance = parseAmount(fieldText(material, "expected_tolerance") ?? "")?.value;
    const rules = { ...settings, config: { ...settings.config, tolerance: ownTolerance ?? settings.config.tolerance } };
    const matches = new Map(expectations.map((turn) => [turn.answer, matchesIn(turn.answer, settings)]));
    return againstExpected(material, (said, expected) => compare(matches.get(said) ?? [], expected.trim(), rules));
  },
});

function test({ answer, earlierAnswers }: Material, settings: RegexSettings): Measurement {
  const isWanted = settings.config.mode === "present";
  const answers = isWanted ? [answer] : [...earlierAnswers, answer];
  for (const [index, said] of answers.entries()) {
    const [match] = matchesIn(said, settings);
    const place = answers.length > 1 ? ` in turn ${index + 1}` : "";
    const pattern = isWanted ? "The pattern" : "The forbidden pattern";
    if (match) return measured(Number(isWanted), `${pattern} matches ${quoted(match.text)}${place}.`);
  }
  const masked = isWanted === Boolean(settings.negate) && maskedLeakIn(answers);
  return (
    masked || measured(Number(!isWanted), `Nothing in the answer matches ${excerpt(settings.extraction_regex ?? "")}`)
  );
}

/** With no group and nothing said of a scale, a pattern such as \d{5} only tests the answer. */
function isRating(settings: RegexSettings): boolean {
  return settings.config.mode === "score" || settings.scale?.source === "config" || patternFor(settings).hasGroup;
}

/** The match in the text as written, then the one in its plain form. */
function matchesIn(text: string, settings: RegexSettings): PatternMatch[] {
  // A closing line break or a carriage return would keep $ from matching where the text plainly ends.
  const tidy = text.replaceAll("\r\n", "\n").trim();
  const written = matchIn(text, settings) ?? (tidy === text ? null : matchIn(tidy, settings));
  const plain = settings.config.literal ? tidy : plainText(text).trim();
  const inPlain = plain === tidy ? null : matchIn(plain, settings);
  // In "–8", -?\d+ finds only the 8 until the dash is plain.
  if (written && inPlain?.capture === `-${written.capture}`) return [inPlain];
  return [written, inPlain].filter((match) => match !== null);
}

function compare(matches: PatternMatch[], wanted: string, settings: RegexSettings): Measurement {
  // An expected "71%" is written as an answer would be, so the pattern takes its value too.
  const asAnswer = matchesIn(wanted, settings).find(({ text }) => text === wanted || text === bareValue(wanted));
  const right = matches.find(
    (match) =>
      agrees(match.capture, wanted, settings) ||
      (asAnswer && unitOf(asAnswer) === unitOf(match) && agrees(match.capture, asAnswer.capture, settings)),
  );
  if (right) return withCapture(1, right, (captured) => `Found ${captured}, as expected.`);
  if (!matches[0]) return measured(0, NO_MATCH);
  return withCapture(0, matches[0], (captured) => `Found ${captured}, but expected ${quoted(wanted)}.`);
}

function agrees(captured: string, wanted: string, settings: RegexSettings): boolean {
  const { literal, tolerance } = settings.config;
  const [given, asked] = [numberIn(captured, settings), numberIn(wanted, settings)];
  if (given && asked) {
    const isOtherCurrency = given.currency && asked.currency && given.currency !== asked.currency;
    return !isOtherCurrency && areWithin(given, asked, tolerance);
  }
  const rules = { literal, case_sensitive: false };
  if (isSameText(captured, wanted, rules)) return true;
  return !literal && !wanted.includes("](") && isSameText(bareValue(captured), bareValue(wanted), rules);
}

function numberIn(text: string, { config }: RegexSettings): Amount | null {
  // A class such as [\d,.]+ also takes the comma or full stop that follows the number.
  return config.literal ? parseNumber(text.trim().replace(/[,.]$/, "")) : parseAmount(text);
}

function withCapture(value: number, match: PatternMatch, reason: (captured: string) => string): Measurement {
  const captured = match.capture.trim();
  return measured(value, reason(quoted(captured)), { kind: "capture", captured: excerpt(captured) });
}

/** What a match holds beside its capture, so that "3 weeks" is not taken for "3 days". */
function unitOf({ text, capture }: PatternMatch): string {
  return comparable(text.replace(capture, "").replace(/\s/g, ""), false);
}
