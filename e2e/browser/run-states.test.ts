import { expect, onTestFinished } from "vitest";
import type { TestTeam } from "../../src/testing/api/accounts.ts";
import { runSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { approve, runAgain } from "../../src/testing/api/verdicts.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { type MockHandler, startMock } from "../../src/testing/mocks/mock-server.ts";

const tenantOf = ({ owner, project }: TestTeam) => ({ api: owner.api, project });

async function connectorTo(handler: MockHandler) {
  const endpoint = await startMock(handler);
  onTestFinished(() => endpoint.close());
  return { url: endpoint.url, response: { actual_output: "answer" } };
}

test("a paused run says why, and goes on from its page", async ({ page, team }) => {
  let limited = true;
  const connector = await connectorTo(() =>
    limited ? new Response("Quota used up", { status: 429, headers: { "retry-after": "80000" } }) : { answer: "ok" },
  );
  const run = await runSuite(tenantOf(team), { name: "Nightly", connector, cases: 3 });
  await page.goto(`/projects/${team.project}`);
  await page.getByRole("link", { name: "#1 paused" }).click();
  await page.getByText(run.pause_reason.message).waitFor();
  await checkScreen(page, "run-paused");
  limited = false;
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByRole("heading", { name: "Pass", exact: true }).waitFor();
  expect((await untilStopped(tenantOf(team), run)).counts).toMatchObject({ total: 3, passed: 3 });
});

test("extra attempts that errored can be retried from the run's page", async ({ page, team }) => {
  const tenant = tenantOf(team);
  let reply = (): object => ({ answer: "ok" });
  const connector = { ...(await connectorTo(() => reply())), max_retries: 0 };
  const first = await runSuite(tenant, { name: "Nightly", connector, cases: 1 });
  await tenant.api.post("/projects/{project}/baselines", { params: team, body: { run: first.id } });
  await untilStopped(tenant, first);

  const replies = [{ answer: "no" }];
  reply = () => replies.shift() ?? new Response("Down", { status: 500 });
  const second = await tenant.api.post("/projects/{project}/runs", { params: team, body: { suite: first.suite.id } });
  await page.goto(`/projects/${team.project}/runs/${second.id}`);
  await page.getByRole("heading", { name: "Inconclusive" }).waitFor();
  await checkScreen(page, "run-inconclusive");

  reply = () => ({ answer: "no" });
  await page.getByRole("button", { name: "Retry errors" }).click();
  await page.getByRole("heading", { name: "Fail", exact: true }).waitFor();
  expect((await untilStopped(tenant, second)).verdict.codes).toEqual(["confirmed"]);
});

test("a conversation shows turn by turn, and each repeat has its own row", async ({ page, team }) => {
  const connector = await connectorTo((request) => ({ answer: `ok, about "${request.json().input}"` }));
  const cases = [{ id: "return", turns: ["I want to return my order.", "It is 1057."] }];
  const run = await runSuite(tenantOf(team), { name: "Conversations", connector, cases, repeats: 2 });
  await page.goto(`/projects/${team.project}/runs/${run.id}`);
  await page.getByRole("cell", { name: "return · 2" }).click();
  await page.getByRole("tab", { name: "Transcript" }).click();
  await expect
    .poll(() => page.getByRole("list", { name: "Transcript" }).getByRole("figure").allTextContents())
    .toEqual(cases[0].turns.flatMap((turn) => [turn, `ok, about "${turn}"`]));
  expect(await page.locator("tr[aria-current]").getAttribute("data-row")).toBe("1");
  await checkScreen(page, "result-transcript");
});

test("a verdict that changed evaluators made invalid offers to score the baseline anew", async ({ page, team }) => {
  const tenant = tenantOf(team);
  const { api, project } = tenant;
  const connector = await connectorTo(() => ({ answer: "ok, 42" }));
  const first = await runSuite(tenant, { name: "Nightly", connector, cases: 3 });
  await api.post("/projects/{project}/baselines", { params: team, body: { run: first.id, extra_attempts: false } });
  const evaluators = [{ id: "ok", type: "contains", config: { values: ["42"] } }];
  await api.put("/projects/{project}/suites/{suite}", {
    params: { project, suite: first.suite.id },
    body: { name: "Nightly", connector, dataset: { id: first.dataset.id }, evaluators },
  });
  const second = await api.post("/projects/{project}/runs", { params: team, body: { suite: first.suite.id } });
  await untilStopped(tenant, second);

  await page.goto(`/projects/${project}/runs/${second.id}`);
  await page.getByRole("heading", { name: "Invalid" }).waitFor();
  await checkScreen(page, "run-invalid");
  await page.getByRole("button", { name: "Score the baseline anew" }).click();
  await page.getByText("Scoring 3 stored answers anew makes no calls.").waitFor();
  await checkScreen(page, "rescore-baseline");
  await page.getByRole("button", { name: "Score and approve" }).click();
  await page.getByRole("heading", { name: "#3 Nightly" }).waitFor();
  await page.getByRole("main").getByText("Baseline", { exact: true }).waitFor();
  await page.goto(`/projects/${project}/runs/${second.id}`);
  await page.getByRole("button", { name: "Judge against the new baseline" }).click();
  await page.getByRole("button", { name: "Score again" }).click();
  await page.getByRole("heading", { name: "Pass", exact: true }).waitFor();
});

test("one of two cases that broke is accepted from its drawer", async ({ page, team }) => {
  const tenant = tenantOf(team);
  let broken = [];
  const connector = await connectorTo((request) => ({ answer: broken.includes(request.json().input) ? "no" : "ok" }));
  const first = await runSuite(tenant, { name: "Nightly", connector, cases: 4 });
  await approve(tenant, first);
  broken = ["q1", "q2"];
  const second = await runAgain(tenant, first);

  await page.goto(`/projects/${team.project}/runs/${second.id}`);
  await page.getByText("Watching 8 of 8 checks").waitFor();
  await checkScreen(page, "run-checks");
  await page.getByRole("link", { name: "See the 2 cases that broke" }).click();
  await page.getByRole("row").filter({ hasText: "q1" }).click();
  await page.getByRole("button", { name: "Accept", exact: true }).click();
  await page.getByText("was watched until now").waitFor();
  await checkScreen(page, "accept-case");
  await page.getByRole("button", { name: "Accept this case" }).click();
  await page.getByText("The baseline now has this case").first().waitFor();
  expect((await runAgain(tenant, first)).verdict.confirmed).toEqual(["q2"]);
});

test("an address of a run that does not exist says so", async ({ page, team, allowedErrors }) => {
  allowedErrors.push(/404/);
  await page.goto(`/projects/${team.project}/runs/gone`);
  await page.getByText("It may have been deleted, or belong to another project.").waitFor();
  await checkScreen(page, "run-missing");
});
