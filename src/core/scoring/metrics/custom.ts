import {
  checkPrompt,
  inquireWithPrompt,
  measureLabel,
  measureRating,
  needsOfPrompt,
  ownPromptConfig,
  verdictSchemaOf,
} from "../custom/own-prompt.ts";
import { readRating } from "../custom/read-rating.ts";
import { defineMetric } from "../metric.ts";

export const custom = defineMetric({
  name: "Custom prompt",
  description: "Sends your prompt to the judge, with {response}, {expected} and {prompt} filled in, and reads a score.",
  category: "custom",
  version: 1,
  judge: "chat",
  definitionFields: ["eval_prompt"],
  config: ownPromptConfig,
  needsFor: needsOfPrompt,
  check: checkPrompt,
  evaluate(material, settings) {
    const { labels } = settings.config;
    return inquireWithPrompt(
      material,
      settings,
      (text) => (labels ? measureLabel(labels, text, settings) : measureRating(readRating(text), text, settings)),
      verdictSchemaOf(settings),
    );
  },
});
