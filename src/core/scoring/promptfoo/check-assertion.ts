import * as z from "zod";
import { isJsonObject } from "../../json.ts";
import { validate } from "../../validation/validate.ts";
import { invalidSetting, refusingAt } from "../refusal.ts";
import { checkSchema } from "../schema/check-schema.ts";
import type { Assertion } from "./assertion.ts";
import { javascriptPattern } from "./javascript-pattern.ts";

export const wordLimitsSchema = z
  .object({ min: z.number().optional(), max: z.number().optional() })
  .refine(({ min, max }) => (min ?? max) !== undefined, "Give min, max or both.")
  .refine(({ min = 0, max = Infinity }) => min <= max, "The min is more than the max.");

/** Throws for an assertion that could give no verdict. */
export function checkAssertion({ type, value, values, json, threshold, assert = [] }: Assertion): void {
  const require = (key: string, isGiven: unknown): void => {
    if (!isGiven) throw invalidSetting(key, `This is required for ${type}.`);
  };
  if (/^(?:i?contains|starts-with|regex)$/.test(type)) require("value", value);
  if (/^(?:levenshtein|rouge-[nls])$/.test(type)) require("value", value !== undefined);
  if (/-(?:all|any)$|^[bg]leu$/.test(type)) require("values", values);
  if (type === "equals") require("value", value !== undefined || json !== undefined);
  if (type === "latency" || type === "cost") require("threshold", threshold !== undefined);
  if (type === "regex") refusingAt("value", () => javascriptPattern(value ?? ""));
  if (type === "word-count") refusingAt("json", () => validate(wordLimitsSchema, json ?? {}));
  if (type.endsWith("-json") && json !== undefined) {
    if (!isJsonObject(json)) throw invalidSetting("json", "Give a schema, such as { type: object }.");
    refusingAt("json", () => checkSchema(json));
  }
  for (const [index, member] of assert.entries()) refusingAt(`assert[${index}]`, () => checkAssertion(member));
}
