import { expect } from "vitest";
import { runSuite, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { approve, runAgain } from "../../src/testing/api/verdicts.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { mockForTest } from "../../src/testing/lifetimes.ts";

const tenantOf = ({ owner, project }) => ({ api: owner.api, project });

test("an experiment is set up, read, voted on and approved without a file", async ({ page, team, allowedErrors }) => {
  // The forecast is refused until each variant has its variable.
  allowedErrors.push(/400.*experiment-forecasts/);
  const bot = await mockForTest(async (request) => {
    const { input, model } = request.json();
    await new Promise((resolve) => setTimeout(resolve, model === "large" ? 80 : 10));
    return { answer: model === "large" || Number(input.slice(1)) % 3 === 0 ? `ok, says ${model}` : "No idea." };
  });
  const connector = {
    url: bot.url,
    body: '{"input": "{{input}}", "model": "{{model}}"}',
    response: { actual_output: "answer" },
  };
  await saveSuite(tenantOf(team), { name: "Support", cases: 15, connector });

  await page.goto(`/projects/${team.project}/experiments`);
  await page.getByRole("link", { name: "New experiment" }).first().click();
  for (const [index, name] of ["large", "small"].entries()) {
    await page.getByLabel(`Variant ${index + 1} name`).fill(name);
    await page.getByRole("button", { name: "Add variable" }).nth(index).click();
    await page.getByLabel("Variable 1 name").nth(index).fill("model");
    await page.getByLabel("Variable 1 value").nth(index).fill(name);
  }
  await page.getByRole("region", { name: "Forecast" }).getByText("30", { exact: true }).waitFor();
  await checkScreen(page, "experiment-new");
  await page.getByRole("button", { name: "Start experiment" }).click();

  await page.getByRole("heading", { name: "large is best" }).waitFor();
  await page.getByLabel("Only cases on which the variants disagree (10)").click();
  await page.getByRole("cell", { name: "q14" }).waitFor();
  expect(await page.getByRole("cell", { name: "q3", exact: true }).count()).toBe(0);
  await checkScreen(page, "experiment");
  await page.getByRole("button", { name: "Make baseline: large" }).click();
  await page.getByRole("button", { name: "Approve as baseline" }).click();
  await page
    .getByRole("table", { name: "Variants", exact: true })
    .locator("td")
    .getByText("Baseline", { exact: true })
    .waitFor();

  await page.getByRole("cell", { name: "large → small" }).click();
  await page.getByRole("button", { name: "Pairwise" }).click();
  await page.getByRole("button", { name: "Vote blind" }).click();
  await page.getByRole("button", { name: "Neither" }).waitFor();
  await checkScreen(page, "vote-blind");
  await page.keyboard.press("t");
  await page.getByText("You have cast 1 vote").waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("0 wins, 0 losses and 1 tie").waitFor();
  await checkScreen(page, "pairwise");
});

test("from a verdict's cause, the broken cases are stepped through by keyboard", async ({ page, team }) => {
  const tenant = tenantOf(team);
  let hasTool = true;
  const bot = await mockForTest((request) => {
    const isBroken = !hasTool && Number(request.json().input.slice(1)) < 4;
    return { answer: isBroken ? "Hm." : "ok", tools: isBroken ? [] : [{ name: "find_order", arguments: { id: 7 } }] };
  });
  const first = await runSuite(tenant, {
    name: "Agent",
    cases: 16,
    connector: { url: bot.url, response: { actual_output: "answer", tools_called: "tools" } },
  });
  await approve(tenant, first);
  hasTool = false;
  const second = await runAgain(tenant, first);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`/projects/${team.project}/runs/${second.id}`);
  await page
    .getByRole("region", { name: "Likely causes" })
    .getByText("The tool find_order is no longer called")
    .waitFor();
  await checkScreen(page, "run-causes");
  await page.getByRole("link", { name: "Review one by one" }).click();
  await page.getByText("No longer made").waitFor();
  await checkScreen(page, "case-before-and-after");
  await page.keyboard.press("c");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/Request: POST .*Answer before: ok.*Answer: Hm\..*compare\?/s);

  await page.keyboard.press("j");
  await page.getByRole("heading", { name: "q1", exact: true }).waitFor();
  await page.getByRole("button", { name: "Pass", exact: true }).waitFor();
  await page.keyboard.press("p");
  await page.keyboard.type("Fine as it is.\n");
  await expect.poll(async () => (await untilStopped(tenant, second)).verdict.confirmed).toEqual(["q0", "q2", "q3"]);
  await page.getByText("Fine as it is.").waitFor();
  await page.keyboard.press("a");
  await page.getByRole("button", { name: "Accept this case" }).waitFor();
});

test("the search jumps to a page, a record, a run and a case", async ({ page, team }) => {
  const bot = await mockForTest(() => ({ answer: "ok" }));
  const cases = [{ id: "norway", input: "Do you ship to Norway?" }];
  await runSuite(tenantOf(team), {
    name: "Nightly",
    cases,
    connector: { url: bot.url, response: { actual_output: "answer" } },
  });
  await page.goto(`/projects/${team.project}`);
  await page.getByRole("button", { name: "Jump to…" }).waitFor();
  for (const [typed, found, address] of [
    ["api k", "API keys", /api-keys$/],
    ["night suite", "Nightly Suite", /runs\?suite=/],
    ["#1", "#1 Nightly", /runs\/run_\w+$/],
    ["norway", "Do you ship to Norway?", /case=norway/],
  ] as const) {
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox", { name: "Search" }).fill(typed);
    await page.getByRole("option", { name: found, selected: true }).waitFor();
    if (typed === "norway") await checkScreen(page, "search");
    await page.keyboard.press("Enter");
    await expect.poll(() => page.url(), { timeout: 10_000 }).toMatch(address);
  }
});
