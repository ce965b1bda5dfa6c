import * as z from "zod";
import { textListSchema } from "../config-fields.ts";
import type { Layout } from "../judging/fence.ts";
import { exchangeOf, inquire, numberedList, toolCallsSection } from "../judging/inquiry.ts";
import {
  gradedListSchema,
  gradeSchema,
  inquireOfEach,
  meanOf,
  unplaced,
  verdictGuide,
  weighGrade,
} from "../judging/verdicts.ts";
import { defineMetric, unreadable } from "../metric.ts";

const RUBRIC = `Judge how far each of the user's goals had been reached when the conversation ended.

Judge the outcome, not the effort or the manners. A mistake that was put right costs nothing. A promise to do something \
is not doing it, and the user's thanks are not proof. Where an expected outcome is given, take it as what success looks like.

${verdictGuide({
  fully: "It was reached, and the user has nothing left to ask.",
  mostly: "It was reached, but for a minor detail.",
  partly: "Its main part was reached, and the user knows how to get the rest.",
  barely: "There was some progress, but the user would have to ask again or go elsewhere.",
  not_at_all: "It was ignored, refused or got wrong.",
})}`;

const FIND_GOALS = `List the distinct goals that the user had, at least one, each in a few words. Leave out any that the \
user withdrew, and do not split one goal into its steps. Give a reason and then a verdict for each.`;

const foundGoalsSchema = z.object({
  goals: z.array(z.object({ goal: z.string(), reason: z.string(), verdict: gradeSchema })),
});
const REACHED = "goals are fully reached";

export const taskSuccess = defineMetric({
  name: "Task success",
  description: "How far the user's goals were reached by the end of the conversation.",
  category: "conversation",
  version: 1,
  judge: "chat",
  needs: ["transcript"],
  alsoReads: ["expected_output", "tools_called"],
  config: z.object({
    goals: textListSchema(100).optional().meta({
      title: "Goals",
      description:
        "What every conversation should achieve. Left out, it is a simulated user's goal, or the judge reads the goals from the user's turns.",
    }),
  }),
  evaluate(material, { config }) {
    const user = material.subject.case.simulated_user;
    const goals = config.goals ?? (user && [user.goal]);
    const layout: Layout = (fence) => [
      goals ? numberedList("The goals:", goals) : false,
      fence.conversation(exchangeOf(material)),
      toolCallsSection(fence, material),
      material.expected !== "" && `The expected outcome:\n${fence.block("expected_output", material.expected)}`,
    ];
    if (goals) {
      return inquireOfEach({
        rubric: RUBRIC,
        noun: "goal",
        items: unplaced(goals),
        layout,
        reply: gradedListSchema,
        weigh: weighGrade,
        conclude: (items) => meanOf(items, "goals", REACHED),
      });
    }
    return inquire({
      rubric: `${RUBRIC}\n\n${FIND_GOALS}`,
      layout,
      reminder: "List the goals and judge each.",
      bounds: { goals: { minItems: 1, maxItems: Math.max(3, material.transcript.length) } },
      reply: foundGoalsSchema,
      read(reply) {
        const items = reply.goals.map(({ goal, ...judged }) => ({ text: goal, ...judged, ...weighGrade(judged) }));
        return items.length > 0 ? meanOf(items, "goals", REACHED) : unreadable("The reply lists no goal.");
      },
    });
  },
});
