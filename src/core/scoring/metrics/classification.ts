import * as z from "zod";
import { againstExpected } from "../against-expected.ts";
import { textListSchema } from "../config-fields.ts";
import { defineMetric, errored, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";
import { isLabelSized, keyNamedIn, keyOnOwnLine, labelKey, statedLabel } from "../structured/read-class.ts";
import { bareValue } from "../text/amounts.ts";
import { excerpt, quoted, quotedList } from "../text/wording.ts";

export const classification = defineMetric({
  name: "Classification",
  description: "The answer gives the expected label. The run gets a confusion matrix, with precision, recall and F1.",
  category: "check",
  version: 1,
  threshold: 1,
  needs: ["expected_output"],
  config: z.object({
    labels: textListSchema(500).optional().meta({
      title: "Labels",
      description: "With these, a sentence that names exactly one is read too. Without, the answer must be the label.",
    }),
    field: z.string().trim().min(1).max(200).optional().meta({
      title: "Field",
      description: "Where the label is in a JSON answer, such as ticket.queue. label and category are found anyway.",
    }),
  }),
  check({ config: { labels = [] } }) {
    const keys = labels.map(labelKey);
    const twice = labels.find((_, index) => keys[index] === "" || keys.indexOf(keys[index] as string) < index);
    if (twice === undefined) return {};
    throw invalidSetting("config.labels", `${quoted(twice)} is empty, or is listed twice in different spellings.`);
  },
  evaluate(material, { config: { labels, field } }) {
    const listed = labels && listedLabels(labels);
    // Without a list there is no one spelling, and the matrix must not have both Spam and spam.
    const spelled = (text: string): string | undefined =>
      listed
        ? listed.get(labelKey(text))
        : excerpt(/^-?\d+\.0$/.test(text) ? labelKey(text) : bareValue(text).toLowerCase());
    return againstExpected(material, (answer, wanted) => {
      // The expected output may be a whole reply, as it was logged or approved.
      const expected = spelled((wanted.trim().startsWith("{") && statedLabel(wanted, field)) || wanted);
      if (expected === undefined) {
        const message = `The expected output ${quoted(wanted)} is not among the labels ${quotedList(labels ?? [])}.`;
        return errored("unknown_label", message);
      }
      const stated = statedLabel(answer, field) ?? "";
      const whole = isLabelSized(stated) ? spelled(stated) : undefined;
      const given = whole ?? (listed && listedIn(stated, listed));
      const isRight = given !== undefined && labelKey(given) === labelKey(expected);
      const details = { kind: "label", expected, predicted: isRight ? expected : (given ?? null) } as const;
      if (isRight) return measured(1, `The label is ${quoted(expected)}, as expected.`, details);
      const problem = given ? `The label is ${quoted(given)}` : `No single label could be read from ${quoted(answer)}`;
      return measured(0, `${problem}, but expected ${quoted(expected)}.`, details);
    });
  },
});

function listedIn(text: string, listed: Map<string, string>): string | undefined {
  const keys = [...listed.keys()];
  return listed.get(keyOnOwnLine(text, keys) ?? keyNamedIn(text, keys) ?? "");
}

const keyed = new WeakMap<string[], Map<string, string>>();

/** By their keys, which are worked out once for all of a run's answers. */
function listedLabels(labels: string[]): Map<string, string> {
  const known = keyed.get(labels) ?? new Map(labels.map((label) => [labelKey(label), label]));
  keyed.set(labels, known);
  return known;
}
