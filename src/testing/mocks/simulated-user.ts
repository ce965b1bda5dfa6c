import type { JudgeRequest } from "./judge-dialects.ts";

/** A model that says "GOAL.1", "GOAL.2" and so on, and finds its goal met after `turns` answers. */
export function playUser({ prompt }: Pick<JudgeRequest, "prompt">, turns = 3): string {
  const goal = /^Your goal: (.*)$/m.exec(prompt)?.[1];
  const answers = prompt.match(/^<assistant-/gm)?.length ?? 0;
  const open = prompt.includes("not_met") ? "not_met" : "continue";
  return JSON.stringify({
    reason: `After ${answers} answers.`,
    status: answers >= turns ? "goal_met" : open,
    message: `${goal}.${answers + 1}`,
  });
}
