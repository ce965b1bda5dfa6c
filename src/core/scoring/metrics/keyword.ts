import * as z from "zod";
import { isJsonObject, type Json, parseJson } from "../../json.ts";
import { maskedLeakIn } from "../masked-answer.ts";
import { defineMetric, errored, measured } from "../metric.ts";
import { writtenExpected } from "../subject.ts";
import { forbiddenTextFinder, textFinder } from "../text/comparison.ts";
import { literalSchema } from "../text/settings.ts";
import { excerpt, quotedList } from "../text/wording.ts";

export const keyword = defineMetric({
  name: "Keywords",
  description: "The share of each case's own keywords that the answer contains; 0 if it has a forbidden one.",
  category: "check",
  version: 1,
  needs: ["expected_output"],
  config: z.object({ literal: literalSchema }),
  evaluate({ answer, earlierAnswers, subject }, { config }) {
    const written = writtenExpected(subject);
    const expected = /^\s*[[{]/.test(written) ? (parseJson(written) ?? written) : written;
    const lists = isJsonObject(expected) ? expected : { keywords: expected };
    const [wanted, forbidden] = [textsOf(lists.keywords), textsOf(lists.forbidden)];
    if (wanted.length + forbidden.length === 0) {
      return errored("no_keywords", 'Write the expected output as {"keywords": […], "forbidden": […]}.');
    }
    const rules = { ...config, case_sensitive: false };
    const finders = [...earlierAnswers, answer].map((said) => forbiddenTextFinder(said, rules));
    const said = forbidden.filter((text) => finders.some((holds) => holds(text))).map((text) => excerpt(text));
    if (said.length > 0) return measured(0, `The answer contains the forbidden ${quotedList(said)}.`);
    const masked = maskedLeakIn([...earlierAnswers, answer], forbidden);
    if (masked) return masked;
    if (wanted.length === 0) return measured(1, "The answer contains nothing forbidden.");
    const holds = textFinder(answer, rules);
    const [found, absent]: [string[], string[]] = [[], []];
    for (const text of wanted) (holds(text) ? found : absent).push(excerpt(text));
    const missed = absent.length > 0 ? ` It lacks ${quotedList(absent)}.` : "";
    const reason = `The answer contains ${found.length} of ${wanted.length} keywords.${missed}`;
    return measured(found.length / wanted.length, reason, { kind: "values", found, absent });
  },
});

/** A list, or one text with commas between its keywords. */
function textsOf(value: Json = null): string[] {
  const items = Array.isArray(value) ? value : String(value ?? "").split(/,(?!\d)/);
  return items.map((item) => String(item ?? "").trim()).filter(Boolean);
}
