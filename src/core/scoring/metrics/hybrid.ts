import { captureIn, checkPattern, patternShape } from "../custom/capture.ts";
import {
  checkPrompt,
  inquireWithPrompt,
  measureLabel,
  measureRating,
  needsOfPrompt,
  ownPromptConfig,
} from "../custom/own-prompt.ts";
import { readFigure } from "../custom/read-rating.ts";
import { withoutEmphasis } from "../judging/reply-text.ts";
import { defineMetric, unreadable } from "../metric.ts";
import { quoted } from "../text/wording.ts";

export const hybrid = defineMetric({
  type: "hybrid",
  name: "Judge prompt with a pattern",
  description: "Sends your prompt to the judge, and takes the score from its reply with your regular expression.",
  category: "custom",
  version: 1,
  judge: "chat",
  definitionFields: ["eval_prompt", "extraction_regex"],
  config: ownPromptConfig.extend(patternShape("last")),
  needsFor: needsOfPrompt,
  check(settings) {
    checkPattern(settings);
    return checkPrompt(settings);
  },
  evaluate(material, settings) {
    const { labels } = settings.config;
    return inquireWithPrompt(material, settings, (text) => {
      // A pattern may itself ask for the emphasis marks.
      const captured = captureIn(withoutEmphasis(text), settings) ?? captureIn(text, settings);
      if (captured === null) return unreadable(`extraction_regex matches nothing in the reply ${quoted(text)}.`);
      return labels
        ? measureLabel(labels, captured, settings)
        : measureRating(readFigure(captured), captured, settings);
    });
  },
});
