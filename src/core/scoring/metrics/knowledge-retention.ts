import { inquireOfTurns } from "../judging/turns.ts";
import { verdictGuide } from "../judging/verdicts.ts";
import { defineMetric } from "../metric.ts";

const RUBRIC = `Judge whether each turn of the assistant remembers what the user had told it by then.

For each turn, note the facts, preferences and decisions that the user had given before it; a correction replaces what it \
corrects. Then see whether the turn asks for one again, contradicts one or ignores one that it needed. A turn need not \
repeat what it remembers, and reading a detail back to confirm it is not forgetting. Errors about anything other than \
what the user said do not matter here.

${verdictGuide({
  fully: "It fits all that the user had said, or needed none of it.",
  mostly: "It blurs a minor detail, to no effect.",
  partly: "It overlooks a minor fact or preference that would have made it better.",
  barely: "It asks for something that it had been told, or ignores a fact that it needed.",
  not_at_all: "It contradicts what the user said, uses a value that was corrected, or has lost the thread.",
})}`;

export const knowledgeRetention = defineMetric({
  name: "Knowledge retention",
  description: "How well each turn remembers what the user said earlier.",
  category: "conversation",
  version: 1,
  judge: "chat",
  needs: ["transcript"],
  evaluate: (material) => inquireOfTurns(material, { rubric: RUBRIC, bestMeans: "turns forget nothing" }),
});
