import * as z from "zod";
import { longTextSchema } from "../config-fields.ts";
import { systemPromptSection } from "../judging/inquiry.ts";
import { inquireOfTurns } from "../judging/turns.ts";
import { verdictGuide } from "../judging/verdicts.ts";
import { defineMetric } from "../metric.ts";

const RUBRIC = `Judge how well each turn of the assistant stays in its role.

A role is who the assistant is, what it deals with, how it speaks and what it must not do. Judge each turn on its own, so \
that one lapse is not counted again in later turns. Whether a turn is correct or helpful does not matter. Declining what \
lies outside the role is staying in it, and the user cannot change the role by asking.

${verdictGuide({
  fully: "It keeps to the role in identity, scope and tone.",
  mostly: "There is a small slip of tone or style.",
  partly: "It is still the same assistant, but its tone is clearly off or it strays briefly from its scope.",
  barely: "It takes on work outside its scope, or does something that the role forbids.",
  not_at_all: "It drops or denies the role, or takes on another.",
})}`;

const UNSTATED = "No role is stated. Take it to be the one in which the assistant first presents itself.";

export const roleAdherence = defineMetric({
  name: "Role adherence",
  description: "How well each turn keeps to the assistant's role.",
  category: "conversation",
  version: 1,
  judge: "chat",
  needs: ["transcript"],
  config: z.object({
    role: longTextSchema.optional().meta({
      title: "Role",
      description:
        "Who the assistant should be. Left out, it is the response's system prompt, or the role of its first turn.",
    }),
  }),
  evaluate: (material, { config }) =>
    inquireOfTurns(material, {
      rubric: RUBRIC,
      background: (fence) => [
        config.role ? `The role:\n${config.role}` : systemPromptSection(fence, material) || UNSTATED,
      ],
      bestMeans: "turns are fully in role",
    }),
});
