import { expect, onTestFinished } from "vitest";
import { saveSuite } from "../../src/testing/api/runs.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { chooseFromMenu, press } from "../../src/testing/browser/settings.ts";
import { workspace } from "../../src/testing/cli/cli.ts";
import { mockForTest } from "../../src/testing/lifetimes.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";

test("a new run forecasts its calls, saves a suite, and reuses it", async ({ page, team, allowedErrors }) => {
  const { api } = team.owner;
  const endpoint = await startMock(() => ({ answer: "yes" }));
  onTestFinished(() => endpoint.close());
  const request = {
    url: endpoint.url,
    body: '{"q": "{{input}}", "lang": "{{lang}}"}',
    response: { actual_output: "answer" },
  };
  await api.post("/projects/{project}/connectors", { params: team, body: { name: "Draft", ...request } });
  const { id } = await api.post("/projects/{project}/connectors", {
    params: team,
    body: { name: "Staging", ...request },
  });
  const params = { ...team, connector: id };
  await api.post("/projects/{project}/connectors/{connector}/test", {
    params,
    body: { input: "hi", variables: { lang: "en" } },
  });
  await api.post("/projects/{project}/connectors/{connector}/activate", { params });
  const cases = ["de", "fr", "it"].map((market, n) => ({
    input: `q${n}`,
    market,
    expected_output: "yes",
    tags: [n ? "rest" : "smoke"],
  }));
  await api.post("/projects/{project}/datasets", { params: team, body: { name: "Questions", cases } });

  allowedErrors.push(/run-forecasts/);
  await page.goto(`/projects/${team.project}/runs/new`);
  const forecast = page.getByRole("region", { name: "Forecast" });
  await forecast.getByText(/lang.*market/).waitFor();
  expect(await page.getByRole("option", { name: "Draft" }).isDisabled()).toBe(true);
  await page.getByLabel("Name", { exact: true }).fill("Nightly");
  await page.getByLabel("Source of lang").selectOption("Column market");
  await page.getByLabel("Exact match").check();
  await page.getByText("Metrics that need more").click();
  await page.getByLabel("Tool correctness").check();
  await page.getByText(/^Nothing to score:/).waitFor();
  await page.getByLabel("Tool correctness").uncheck();
  await page.getByText("Pace, repeats and what fails a run").click();
  await page.getByLabel("Repeats").fill("2");
  await page.getByLabel("Least pass rate").fill("150");
  await forecast.getByText("Least pass rate, %: Give a percentage from 0 to 100.").waitFor();
  await page.getByLabel("Least pass rate").fill("57");
  await expect.poll(() => forecast.textContent(), { timeout: 20_000 }).toContain("Calls to your endpoint6");
  await checkScreen(page, "new-run-gate");
  await page.getByLabel("Name", { exact: true }).scrollIntoViewIfNeeded();
  await checkScreen(page, "new-run");

  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("button", { name: "Keep editing" }).click();
  await page.getByRole("button", { name: "Save and start run" }).click();
  await page.getByRole("heading", { name: "Pass", exact: true }).waitFor();
  const sent = () => endpoint.requests.splice(0).map((call) => call.json().lang);
  expect(sent().sort()).toEqual(["de", "de", "en", "fr", "fr", "it", "it"]);

  await page.getByRole("link", { name: "Run again" }).click();
  await page.getByRole("radio", { name: "By tag" }).click();
  await page.getByLabel("smoke (1)").check();
  await page.getByLabel("Labels").fill("build = a=1");
  await page.getByRole("button", { name: "Start run", exact: true }).click();
  await page.getByRole("heading", { name: "Pass", exact: true }).waitFor();
  await page.getByText("build a=1").waitFor();
  expect(sent()).toEqual(["de", "de"]);
  const { items } = await api.get("/projects/{project}/suites", { params: team });
  expect(items).toMatchObject([{ name: "Nightly", repeats: 2, gate: { min_pass_rate: 0.57 } }]);

  await page.getByRole("link", { name: "Connectors" }).click();
  await chooseFromMenu(page, "Staging", "Delete connector");
  await page.getByText('This stops the suite "Nightly".').waitFor();
  await press(page, "Delete connector");
  await page.getByText("Connector deleted").waitFor();
  await page.getByRole("link", { name: "Home" }).click();
  await page.getByText("The suite Nightly: Its connector was deleted.").waitFor();
  await checkScreen(page, "home-obstacles");
});

test("every built-in metric that can be ticked saves without further settings", async ({
  page,
  team,
  allowedErrors,
}) => {
  const judge = await startFakeJudge(() => "{}");
  onTestFinished(() => judge.close());
  const connector = { url: judge.url, response: { actual_output: "answer" } };
  const { id } = await saveSuite({ ...team, api: team.owner.api }, { connector, cases: 1, judge: judge.definition() });
  allowedErrors.push(/run-forecasts/);
  await page.goto(`/projects/${team.project}/runs/new?suite=${id}`);
  await page.getByText("Built-in metrics").click();
  await page.getByText("Metrics that ask a judge").click();
  await page.getByText("Metrics that need more").click();
  await page.getByLabel("Tool correctness").waitFor();
  const boxes = await page.getByRole("checkbox").all();
  for (const box of boxes) await box.check();
  await page.getByRole("button", { name: "Save without running" }).click();
  await page.getByRole("cell", { name: String(boxes.length), exact: true }).waitFor();
});

test("a promptfoo configuration and its files become a suite that runs", async ({ page, team }) => {
  const bot = await mockForTest((request) => ({ answer: `${request.json().message} 30 days` }));
  const config = `description: Returns
prompts: ["{{question}}"]
providers:
  - id: ${bot.url}
    config: { method: POST, headers: { x-api-key: "{{env.KEY}}" }, body: { message: "{{prompt}}" }, transformResponse: json.answer }
tests: file://cases/tests.csv`;
  const tests = "question,__expected\nHow long?,contains: 30 days\nWhy?,Because\nWhen?,python: 1\n";
  const choose = (name, text) =>
    page.getByLabel("Drop or choose files").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.goto(`/projects/${team.project}/suites`);
  await page.getByRole("button", { name: "Import from promptfoo" }).click();
  await choose("promptfooconfig.yaml", config);
  await page.getByText("There is no file cases/tests.csv").waitFor();
  await choose("tests.csv", tests);
  await page.getByText('row 4, column "__expected": This is code').waitFor();
  await page.getByLabel("Value of KEY").fill("key-0123456789");
  await checkScreen(page, "promptfoo-import");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByText("Returns is saved").waitFor();
  await checkScreen(page, "promptfoo-imported");
  await page.getByRole("link", { name: "Run it" }).click();
  await page.getByRole("button", { name: "Start run" }).click();
  await page.getByText("2 of 3 scored").first().waitFor();

  const { items } = await team.owner.api.get("/projects/{project}/runs", { params: { project: team.project } });
  expect(items[0].counts).toMatchObject({ passed: 1, failed: 1 });
  expect(bot.requests.at(-1).headers["x-api-key"]).toBe("key-0123456789");
});

test("an import finds files by a pattern in a chosen folder, and is saved though its endpoint fails", async ({
  page,
  team,
}) => {
  const bot = await mockForTest(() => new Response("Down", { status: 503 }));
  const { path } = workspace({
    "promptfooconfig.yaml": {
      providers: [{ id: bot.url, config: { method: "POST", body: { q: "{{q}}" } } }],
      tests: ["file://t/*.yaml"],
    },
    "t/a.yaml": [{ vars: { q: "file://t/q.txt" }, assert: [{ type: "is-json" }] }],
    "t/b.yaml": [{ vars: { q: "Why?" }, assert: [{ type: "llm-rubric", value: "Polite" }] }],
    "t/q.txt": "How?",
  });
  await page.goto(`/projects/${team.project}/suites`);
  await page.getByRole("button", { name: "Import from promptfoo" }).click();
  await page.getByLabel("Choose their folder").setInputFiles(path);
  await page.getByText("2 cases for").waitFor();
  await page.getByLabel("Value of OPENAI_API_KEY").fill("key-0123456789");
  await page.getByLabel("Value of OPENAI_BASE_URL").fill(bot.url);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByText("The test of its connector failed").waitFor();
  expect(bot.requests.map((request) => request.json())).toEqual([{ q: "How?" }]);
  const { items } = await team.owner.api.get("/projects/{project}/suites", { params: { project: team.project } });
  expect(items).toMatchObject([{ connector: { url: bot.url }, judge: { provider: "openai" } }]);
});
