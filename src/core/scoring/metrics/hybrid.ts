import type { PatternMatch } from "../../search/regex.ts";
import { checkPattern, matchIn, patternShape } from "../custom/capture.ts";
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
  name: "Hybrid",
  description: "Sends your prompt to the judge, and takes the score from its reply with your regular expression.",
  category: "custom",
  version: 1,
  judge: "chat",
  definitionFields: ["eval_prompt", "extraction_regex"],
  config: ownPromptConfig.extend(patternShape("last")),
  needsFor: needsOfPrompt,
  check(settings) {
    const slips = checkPattern(settings);
    const { scale, warnings } = checkPrompt(settings);
    return { scale, warnings: [...slips, ...warnings] };
  },
  evaluate(material, settings) {
    const { labels } = settings.config;
    return inquireWithPrompt(material, settings, (reply) => {
      // A pattern may itself ask for the emphasis marks.
      for (const text of [withoutEmphasis(reply), reply]) {
        const match = matchIn(text, settings);
        if (!match) continue;
        if (labels) return measureLabel(labels, statementOf(text, match), settings);
        const figure = match.capture + restOfFigure(text, match);
        return measureRating(readFigure(figure), figure, settings);
      }
      return unreadable(`extraction_regex matches nothing in the reply ${quoted(reply)}.`);
    });
  },
});

/** The label, with whatever could take it back: (correct|wrong) finds one in "fails to be correct". */
function statementOf(text: string, { index, text: matched, capture }: PatternMatch): string {
  const before = text.slice(0, index);
  const after = text.slice(index + matched.length);
  const isInProse = /\p{L} $/u.test(before.slice(-3)) || /^(?:[:,.]| [-–—])? \p{L}/u.test(after);
  if (matched === capture && isInProse) return text;
  const goesOn = /^(?:\?|\/\p{L}| or |(?::| [-–—]) \p{L}+ \p{L}+ \p{L}).*/u.exec(after);
  return goesOn && matched.endsWith(capture) ? `Verdict: ${capture}${goesOn[0]}` : capture;
}

/** (\d+) takes 8 from "8/10", 0 from "0.9" and 70 from "70-80", none of which is what the judge gave. */
function restOfFigure(text: string, { index, text: matched, capture }: PatternMatch): string {
  if (!matched.endsWith(capture) || !/\d$/.test(capture)) return "";
  const end = index + matched.length;
  return /^(?:[.,e–-]\d+)?(?: ?(?:\/|\(?out of) ?\d+(?:\.\d+)?)?/.exec(text.slice(end, end + 50))?.[0] ?? "";
}
