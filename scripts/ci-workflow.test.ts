import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";

const workflow = parse(/```yaml\n(# .github.*?)```/s.exec(readFileSync("docs/ci.md", "utf8"))[1]);
const step = workflow.jobs.evals.steps.find(({ uses }) => uses?.startsWith("actions/github-script"));

test("the manual's workflow keeps one comment, edits no other, and cannot fail for want of the right to", async () => {
  const bot = { login: "github-actions[bot]" };
  const mark = "<!-- plumbline Evals evals -->";
  const others = [
    { id: 1, user: { login: "someone" }, body: mark },
    { id: 2, user: bot, body: "Coverage is 91%" },
  ];
  const comments = structuredClone(others);
  const issues = {
    createComment: ({ body }) => comments.splice(1, 0, { id: 3, user: bot, body }),
    updateComment: ({ comment_id, body }) =>
      Object.assign(
        comments.find(({ id }) => id === comment_id),
        { body },
      ),
  };
  const github = { paginate: async () => comments, rest: { issues } };
  const context = { workflow: "Evals", job: "evals", repo: {}, issue: { number: 7 } };
  const script = new (async () => {}).constructor("github", "context", "require", step.with.script);
  for (const report of ["Failed", "Passed"]) await script(github, context, () => ({ readFileSync: () => report }));

  expect(comments).toEqual([others[0], { id: 3, user: bot, body: `${mark}\n\nPassed` }, others[1]]);
  expect(step["continue-on-error"]).toBe(true);
});
