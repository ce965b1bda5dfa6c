import { distance } from "fastest-levenshtein";
import * as z from "zod";
import { LIMITS } from "../../limits.ts";
import { counted } from "../../text.ts";
import { againstExpected } from "../against-expected.ts";
import { defineMetric, errored, measured } from "../metric.ts";
import { comparable } from "../text/case-folding.ts";
import { plainForm } from "../text/comparison.ts";
import { caseSensitiveSchema, literalSchema } from "../text/settings.ts";
import { quoted } from "../text/wording.ts";

export const levenshtein = defineMetric({
  name: "Edit distance",
  description: "How few characters must be added, removed or replaced to make the expected output of the answer.",
  category: "check",
  version: 1,
  needs: ["expected_output"],
  config: z.object({
    max_distance: z.int().min(0).optional().meta({
      title: "Most edits",
      description: "Scores 1 within this many edits, else 0. Left empty, the score is the share that needs no edit.",
    }),
    case_sensitive: caseSensitiveSchema,
    literal: literalSchema,
  }),
  evaluate(material, { config: { max_distance, case_sensitive, literal } }) {
    const form = (text: string): string => {
      const written = comparable(text, case_sensitive).trim();
      return literal ? written : plainForm(text, case_sensitive).trim() || written;
    };
    return againstExpected(material, (answer, expected) => {
      const [given, wanted] = withOneUnitEach(form(answer), form(expected));
      if (given.length * wanted.length > LIMITS.comparedCharacterPairs) {
        return errored("too_long_to_compare", "The texts are too long for an edit distance. Use rouge or token_f1.");
      }
      const edits = distance(given, wanted);
      const value = 1 - edits / Math.max(given.length, wanted.length, 1);
      const limit = max_distance === undefined ? "" : ` The most allowed is ${max_distance}.`;
      const reason = `The answer is ${counted(edits, "edit")} away from ${quoted(expected.trim())}.${limit}`;
      const details = { kind: "measure", measured: edits, unit: edits === 1 ? "edit" : "edits" } as const;
      return measured(max_distance === undefined ? value : Number(edits <= max_distance), reason, details);
    });
  },
});

/** The library counts UTF-16 units, of which an emoji has two. Each such character is given one surrogate of its own. */
function withOneUnitEach(first: string, second: string): [string, string] {
  const units = new Map<string, string>();
  const recode = (text: string): string =>
    text.replace(/[\u{10000}-\u{10ffff}]/gu, (character) => {
      if (!units.has(character)) units.set(character, String.fromCharCode(0xd800 + (units.size % 0x800)));
      return units.get(character) as string;
    });
  return [recode(first), recode(second)];
}
