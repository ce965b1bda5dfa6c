import * as z from "zod";
import type { FieldDifference } from "../../contracts/score-details.ts";
import { structureIn } from "../../datasets/cells/cell-types.ts";
import type { Json } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { counted } from "../../text.ts";
import { againstExpected } from "../against-expected.ts";
import { textListSchema } from "../config-fields.ts";
import { defineMetric, errored, type Measurement, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";
import { type ComparedField, compareFields, type FieldRules } from "../structured/compare-fields.ts";
import { jsonIn } from "../structured/json-in-answer.ts";
import { writtenExpected } from "../subject.ts";
import { caseSensitiveSchema, literalSchema } from "../text/settings.ts";
import { excerpt, quoted } from "../text/wording.ts";

const SHOWN_DIFFERENCES = 20;
const DIFFERENCES_IN_REASON = 3;

export const jsonMatch = defineMetric({
  name: "JSON match",
  description: "The share of fields in which a JSON answer equals the expected output, whatever the order of keys.",
  category: "check",
  version: 1,
  threshold: 1,
  needs: ["expected_output"],
  config: z.object({
    ignore: textListSchema(200).optional().meta({
      title: "Ignored fields",
      description: "Such as id, customer.name or items[*].note, each with all that it holds.",
    }),
    tolerance: z.number().min(0).default(0).meta({
      title: "Tolerance",
      description: "How far a number may be from the expected one.",
    }),
    relative_tolerance: z.number().min(0).max(1).default(0).meta({
      title: "Relative tolerance",
      description: "The same as a share of the expected number: 0.01 is 1%.",
    }),
    tolerances: z.record(z.string(), z.number().min(0)).optional().meta({
      title: "Tolerance by field",
      description: 'Replaces the tolerance for some fields: { "total": 0.01 }.',
    }),
    any_order: z.boolean().default(false).meta({
      title: "Lists in any order",
      description: "Each item is compared with the expected one that it fits best.",
    }),
    allow_extra_fields: z.boolean().default(false).meta({
      title: "Allow extra fields",
      description: "Keys that the expected output lacks do not count. Extra items of a list still do.",
    }),
    case_sensitive: caseSensitiveSchema,
    literal: literalSchema,
  }),
  check({ expected }) {
    if (!expected || expected.includes("{{") || readExpected(expected) !== undefined) return {};
    throw invalidSetting("expected", "This is not JSON.");
  },
  evaluate(material, { config }) {
    const isByTurn = material.expectations.some(({ turn }) => turn !== undefined);
    // Here a list is the data that is wanted, and no choice of answers.
    if (!isByTurn) return compare(material.answer, writtenExpected(material.subject), config);
    return againstExpected(material, (answer, expected) => compare(answer, expected, config));
  },
});

function readExpected(text: string): Json | undefined {
  return jsonIn(text) ?? structureIn(text);
}

function compare(answer: string, expectedText: string, rules: FieldRules): Measurement {
  const expected = readExpected(expectedText);
  if (expected === undefined) {
    return errored("expected_not_json", `The expected output is not JSON: ${quoted(expectedText)}`);
  }
  const actual = jsonIn(answer, rules.literal);
  const fields = compareFields(expected, actual, rules);
  const differing = fields.filter(({ isRight }) => !isRight);
  const wrong = new Set(differing.map(({ field }) => field));
  const right = new Set(fields.map(({ field }) => field).filter((field) => !wrong.has(field)));
  const differences = differing.slice(0, SHOWN_DIFFERENCES).map(differenceOf);
  const named = (names: Set<string>): string[] =>
    [...names].slice(0, LIMITS.countedFields).map((name) => excerpt(name));
  const details = { kind: "fields", right: named(right), wrong: named(wrong), differences } as const;
  if (actual === undefined) return measured(0, `The answer is not JSON: ${quoted(answer)}`, details);
  if (fields.length === 0) return errored("nothing_to_compare", "Every field is ignored, so nothing was compared.");
  const matching = fields.length - differing.length;
  const summary = `${matching} of ${counted(fields.length, "field")} ${matching === 1 ? "matches" : "match"}.`;
  const reason = [summary, ...differences.slice(0, DIFFERENCES_IN_REASON).map(describe)].join(" ");
  return measured(matching / fields.length, reason, details);
}

function differenceOf({ path, expected, actual }: ComparedField): FieldDifference {
  const shown = (value: Json | undefined): string | null =>
    value === undefined ? null : excerpt(JSON.stringify(value));
  return { path: excerpt(path), expected: shown(expected), actual: shown(actual) };
}

function describe({ path, expected, actual }: FieldDifference): string {
  if (actual === null) return `${path} is missing.`;
  return expected === null ? `${path} is not expected.` : `${path} is ${actual}, but expected ${expected}.`;
}
