import * as z from "zod";
import { LIMITS } from "../../limits.ts";
import { formatCount } from "../../text.ts";
import { textListSchema } from "../config-fields.ts";
import { expectedAnswers } from "../expected-answers.ts";
import { maskedLeakIn } from "../masked-answer.ts";
import { defineMetric, errored, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";
import type { Material } from "../subject.ts";
import { forbiddenTextFinder, type TextRules, textFinder } from "../text/comparison.ts";
import { caseSensitiveSchema, literalSchema } from "../text/settings.ts";
import { excerpt, quotedList } from "../text/wording.ts";

export const contains = defineMetric({
  name: "Contains",
  description: "The answer contains all, any or none of some texts.",
  category: "check",
  version: 1,
  threshold: 1,
  config: z.object({
    values: textListSchema(1_000).optional().meta({ title: "Texts", description: "What to look for." }),
    mode: z.enum(["all", "any", "none"]).default("all").meta({
      title: "Mode",
      description: "How many of the texts the answer must contain. With none, every turn is searched.",
    }),
    include_expected: z.boolean().default(false).meta({
      title: "Look for the expected output",
      description: "Each case's expected output is one of the texts.",
    }),
    case_sensitive: caseSensitiveSchema,
    literal: literalSchema,
  }),
  needsFor: ({ config }) => (config.include_expected ? ["expected_output"] : []),
  check({ config }) {
    if (config.values || config.include_expected) return {};
    throw invalidSetting("config.values", "List the texts to look for, or set config.include_expected.");
  },
  evaluate(material, { config, negate }) {
    const length = [material.answer, ...material.earlierAnswers].reduce((sum, said) => sum + said.length, 0);
    if (length * (config.values?.length ?? 0) > LIMITS.searchedTextPairs) {
      return errored(
        "too_much_to_search",
        `The answer has ${formatCount(length)} characters, too many to look for so many texts in.`,
      );
    }
    const searches = (config.mode === "none" ? searchForbidden : searchWanted)(material, config);
    const found = searches.filter(({ isFound }) => isFound).map(({ text }) => excerpt(text));
    const absent = searches.filter(({ isFound }) => !isFound).map(({ text }) => excerpt(text));
    const holds = { all: absent.length === 0, any: found.length > 0, none: found.length === 0 }[config.mode];
    const isForbidding = negate ? config.mode !== "none" && !holds : config.mode === "none" && holds;
    const masked = isForbidding && maskedLeakIn([...material.earlierAnswers, material.answer], absent);
    if (masked) return masked;
    const isAboutFound = config.mode === "none" ? !holds : holds;
    const reason = isAboutFound ? `contains ${quotedList(found)}` : `does not contain ${quotedList(absent)}`;
    const turn = searches.find((search) => search.isFound === isAboutFound)?.turn;
    const subject = holds || turn === undefined ? "The answer" : `The answer in turn ${turn}`;
    return measured(Number(holds), `${subject} ${reason}.`, { kind: "values", found, absent });
  },
});

type SearchRules = TextRules & { values?: string[]; include_expected: boolean };

interface Search {
  text: string;
  isFound: boolean;
  turn?: number;
}

function searchWanted({ answer, expectations }: Material, rules: SearchRules): Search[] {
  const inAnswer = textFinder(answer, rules);
  const values = (rules.values ?? []).map((text) => ({ text, isFound: inAnswer(text) }));
  if (!rules.include_expected) return values;
  const turns = expectations.map(({ turn, answer: said, alternatives }) => {
    const texts = alternatives.map((text) => text.trim());
    const found = texts.find(said === answer ? inAnswer : textFinder(said, rules));
    return { text: found ?? texts.join('" or "'), isFound: found !== undefined, turn };
  });
  // The expected output is one of the texts, and is found only if every turn holds its part.
  const missed = turns.find(({ isFound }) => !isFound);
  return [...values, ...(missed ? [missed] : turns.slice(-1))];
}

function searchForbidden({ answer, earlierAnswers, expectations, subject }: Material, rules: SearchRules): Search[] {
  const finders = [...earlierAnswers, answer].map((said) => forbiddenTextFinder(said, rules));
  const expected = rules.include_expected ? (subject.case.expected_output ?? "") : "";
  const ofTurns = rules.include_expected ? expectations.flatMap(({ alternatives }) => alternatives) : [];
  const listed = [...new Set([...expectedAnswers(expected, finders.length).flat(), ...ofTurns])];
  return [...(rules.values ?? []), ...listed.map((text) => text.trim())].map((text) => {
    const index = finders.findIndex((holds) => holds(text));
    return { text, isFound: index >= 0, turn: index >= 0 && finders.length > 1 ? index + 1 : undefined };
  });
}
