import * as z from "zod";
import { AppError } from "../../errors.ts";
import { validate } from "../../validation/validate.ts";
import { maskedLeakIn } from "../masked-answer.ts";
import { defineMetric, errored, measured } from "../metric.ts";
import { type Assertion, assertionSchema, assertionShape } from "../promptfoo/assertion.ts";
import { checkAssertion } from "../promptfoo/check-assertion.ts";
import { grade } from "../promptfoo/grade.ts";
import { refusingAt } from "../refusal.ts";

/** Our own metrics forgive formatting, trim, and count words and edits in other ways, so none would always agree. */
export const promptfoo = defineMetric({
  name: "promptfoo assertion",
  description: "An assertion that passes and fails as it does in promptfoo. An import writes these.",
  category: "check",
  version: 1,
  threshold: 1,
  config: z.object(assertionShape),
  check({ config }) {
    refusingAt("config", () => checkAssertion(validate(assertionSchema, config)));
    return {};
  },
  evaluate(material, { config }) {
    try {
      const { pass, reason } = grade(config as Assertion, material);
      const { type, not, value = "", values = [value] } = config;
      const isForbidding = pass && not && /contains|regex/.test(type);
      const masked = isForbidding && maskedLeakIn([material.answer], type === "regex" ? undefined : values);
      return masked || measured(Number(pass), reason);
    } catch (error) {
      if (error instanceof AppError) return errored(error.code, error.message);
      throw error;
    }
  },
});
