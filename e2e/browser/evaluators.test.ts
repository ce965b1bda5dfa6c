import { readFile } from "node:fs/promises";
import { expect, onTestFinished } from "vitest";
import { runSuite } from "../../src/testing/api/runs.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";

const EVALUATORS = "/projects/{project}/evaluators";
const DAYS = { id: "return days.é", name: "Return window", type: "regex", extraction_regex: "(\\d+) days" };
const TONE = { id: "tone", name: "Tone", type: "custom", eval_prompt: "Rate 1-5: {response}", config: { hue: 1 } };

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const field = (page, label) => page.getByLabel(label, { exact: true });
const openTab = (page, name) => page.getByRole("tab", { name }).click();
const score = (page, text) => page.getByRole("article", { name: "Score" }).getByText(text, { exact: true }).waitFor();
const jsonFile = (name, text) => ({ name, mimeType: "application/json", buffer: Buffer.from(text) });

function apiOf({ owner: { api }, project }) {
  return {
    save: (body) => api.post(EVALUATORS, { params: { project }, body }),
    saved: async () => (await api.get(EVALUATORS, { params: { project } })).items,
  };
}

test("a hybrid evaluator is written, tried, saved, changed and restored", async ({ page, team, allowedErrors }) => {
  const judge = await startFakeJudge(({ prompt }) => (prompt.includes("<b>") ? "Kind.\nGRADE: 4" : "No idea."));
  onTestFinished(() => judge.close());
  const body = { name: "Main judge", ...judge.definition() };
  await team.owner.api.post("/projects/{project}/judges", { params: { project: team.project }, body });

  await page.goto(`/projects/${team.project}/evaluators`);
  await page.getByText("No saved evaluators yet").waitFor();
  await checkScreen(page, "evaluators-empty");
  await page.getByRole("link", { name: "New evaluator" }).first().click();
  await field(page, "Name").fill("Polite tone");
  await page.getByRole("radio", { name: "Hybrid" }).click();
  await field(page, "Eval prompt").fill("Grade it 1-5, or 0-10: ");
  await page.getByText("It states several ranges").waitFor();
  await field(page, "Eval prompt").fill("Grade its manners from 1 to 5, and end with GRADE: n.\n\n");
  await press(page, "Insert {response}");
  await field(page, "Extraction regex").fill("GRADE(?=:)");
  await page.getByText("uses a lookahead").waitFor();
  await field(page, "Extraction regex").fill("GRADE:\\s*(\\d)");
  await page.getByText("Scale: 1 to 5, read from the prompt").waitFor();

  await field(page, "Answer").fill("Go away.");
  await press(page, "Try");
  await score(page, "Error");
  await field(page, "Answer").fill("<b>Gladly</b>, one moment.");
  await score(page, "Changed since: try again");
  await press(page, "Try");
  await score(page, "Pass 0.75");
  await page.getByText("The judge's prompt and reply").click();
  expect(await page.getByRole("figure", { name: "Prompt" }).textContent()).toMatch(/\n\n<response-\w+><b>Gladly<\/b>/);
  await checkScreen(page, "evaluator-hybrid");
  expect(await apiOf(team).saved()).toEqual([]);

  await press(page, "Save evaluator");
  await page.getByRole("heading", { name: "Polite tone" }).waitFor();
  await field(page, "Threshold").fill("0.9");
  await field(page, "Eval prompt").fill("Grade its warmth from 1 to 5, and end with GRADE: n.\n\n{response}");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await press(page, "Keep editing");
  await press(page, "Save new version");
  await page.getByText("Saved as version 2").waitFor();
  await openTab(page, "Versions");
  await page.getByRole("group", { name: "Version 2" }).getByRole("insertion").getByText("warmth").waitFor();
  await checkScreen(page, "evaluator-versions");
  await press(page, "Restore");
  await press(page, "Save new version");
  await page.getByText("Saved as version 3").waitFor();
  expect(await apiOf(team).saved()).toMatchObject([{ id: "polite_tone", type: "hybrid", threshold: 0.7, version: 3 }]);

  // Reopened after someone else's change it shows theirs, and a save over a later one is refused.
  const [{ definition }] = await apiOf(team).saved();
  const params = { project: team.project, evaluator: "polite_tone" };
  const change = (body) =>
    team.owner.api.put(`${EVALUATORS}/{evaluator}`, { params, body: { ...definition, ...body } });
  await page.getByRole("main").getByRole("link", { name: "Evaluators" }).click();
  await page.getByRole("row", { name: "Polite tone" }).waitFor();
  await change({ threshold: 0.2 });
  await page.goBack();
  await expect.poll(() => field(page, "Threshold").inputValue()).toBe("0.2");
  await field(page, "Threshold").fill("0.3");
  await change({ threshold: 0.2, name: "Theirs" });
  allowedErrors.push(/412/);
  await press(page, "Save new version");
  await page.getByText("Someone else changed this").waitFor();
  await press(page, "Save new version");
  await page.getByText("Saved as version 6").waitFor();
  expect(await apiOf(team).saved()).toMatchObject([{ name: "Theirs", threshold: 0.3 }]);
});

test("files are previewed and imported, and an export gives them back", async ({ page, team }) => {
  await apiOf(team).save({ ...DAYS, threshold: 1 });
  await page.goto(`/projects/${team.project}/evaluators`);
  await press(page, "Import");
  const choose = (...files) => page.getByLabel("Drop JSON files").setInputFiles(files);
  const both = [jsonFile("days.json", `\uFEFF${JSON.stringify(DAYS)}`), jsonFile("list.json", JSON.stringify([TONE]))];
  await choose(...both, jsonFile("bad.json", '{"extraction_regex": "\\d"}'));
  await page.getByText("Double each backslash").waitFor();
  await checkScreen(page, "evaluators-import");
  expect(await page.getByRole("dialog").getByRole("button", { name: "Import", exact: true }).isDisabled()).toBe(true);
  await choose(...both);
  await page.getByRole("button", { name: "Import 1 evaluator" }).waitFor();
  await page.getByLabel("Save those that differ").check();
  await press(page, "Import 2 evaluators");
  await page.getByRole("row", { name: "Tone" }).waitFor();
  await checkScreen(page, "evaluators-saved");

  async function download(control) {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    return JSON.parse(await readFile(await file.path(), "utf8"));
  }
  expect(await download(page.getByRole("link", { name: "Export all" }))).toEqual({
    version: 1,
    evaluators: [DAYS, TONE],
  });
  await press(page, "Actions for Return window");
  expect(await download(page.getByRole("menuitem", { name: "Export JSON" }))).toEqual(DAYS);

  await page.getByRole("row", { name: "Tone" }).click();
  await press(page, "Remove the unused setting “hue”");
  await page.getByText("has no effect").waitFor({ state: "detached" });
  await press(page, "Actions for Tone");
  await page.getByRole("menuitem", { name: "Delete evaluator" }).click();
  await press(page, "Delete evaluator");
  await page.getByRole("row", { name: "Return window" }).waitFor();
  expect(await apiOf(team).saved()).toMatchObject([{ id: DAYS.id, version: 2 }]);
});

test("a metric from the catalog asks for its settings and for what it needs", async ({ page, team }) => {
  await page.goto(`/projects/${team.project}/evaluators?tab=catalog`);
  await page.getByRole("link", { name: /^Contextual recall.*Retrieval context/ }).waitFor();
  await checkScreen(page, "evaluators-catalog");
  await page.getByRole("searchbox").fill("expected tools");
  await page.getByRole("link", { name: "Faithfulness" }).waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Tool correctness" }).click();
  await field(page, "Mode").selectOption("ordered");
  await field(page, "Forbidden tools").fill("delete_account");
  await press(page, "Add another");
  await press(page, "Try");
  await score(page, "Skipped");
  await field(page, "Tools called").fill("refund, search");
  await field(page, "Expected tools").fill("search, refund");
  await press(page, "Try");
  await score(page, "Fail 0.50");
  await checkScreen(page, "evaluator-built-in");
  await press(page, "Save evaluator");
  await page.getByRole("tab", { name: "Versions" }).waitFor();
  const [{ definition }] = await apiOf(team).saved();
  expect(definition.config).toEqual({ mode: "ordered", forbidden_tools: ["delete_account"] });
});

test("an edit is tried on a stored result, and reviews count towards their version", async ({ page, team }) => {
  const endpoint = await startMock((request) => ({
    answer: `Within ${request.json().input} days, or 60 days online.`,
  }));
  onTestFinished(() => endpoint.close());
  const { api } = team.owner;
  const { project } = team;
  await apiOf(team).save(DAYS);
  const run = await runSuite(
    { api, project },
    {
      connector: { url: endpoint.url, response: { actual_output: "answer" } },
      cases: ["60", "14", "7", "30"].map((input) => ({ id: `days-${input}`, input, expected_output: "60" })),
      evaluators: [DAYS.id, { id: "brief", name: "Brief", type: "length", config: { max: 80 } }],
    },
  );
  for (const [result, status] of ["passed", "passed", "failed", "failed"].entries()) {
    const params = { project, run: run.id, result, evaluator: DAYS.id };
    await api.put("/projects/{project}/runs/{run}/results/{result}/reviews/{evaluator}", {
      params,
      body: { status },
    });
  }

  await page.goto(`/projects/${project}/evaluators`);
  await page.getByRole("row", { name: /75.*of 4 reviews/ }).click();
  await page.getByRole("tab", { name: "Versions" }).waitFor();
  await page.reload();
  await page.getByText("Scale and matching").click();
  await field(page, "Match").selectOption("last");
  await page.getByRole("radio", { name: "Stored result" }).click();
  await page.getByRole("button", { name: "days-7" }).click();
  await page.getByText("In that run").waitFor();
  await press(page, "Try");
  await score(page, "Pass 1.00");
  await checkScreen(page, "evaluator-stored-result");
  expect(endpoint.requests).toHaveLength(4);

  await press(page, "Save new version");
  await page.getByText("Saved as version 2").waitFor();
  await openTab(page, "Agreement with reviews");
  // Observed agreement is 3/4 and chance agreement 1/2.
  expect(await page.getByRole("group", { name: "Version 1" }).textContent()).toContain("Cohen's kappa0.50");
  await checkScreen(page, "evaluator-agreement");

  await page.getByRole("main").getByRole("link", { name: "Evaluators" }).click();
  await page.getByRole("row", { name: "Brief" }).waitFor();
  await checkScreen(page, "evaluators-in-suites");
  await page.getByRole("row", { name: "Brief" }).click();
  expect(await field(page, "At most").inputValue()).toBe("80");
});

test("a cell of the confusion matrix, and a wrong field, open their cases", async ({ page, team }) => {
  const endpoint = await startMock((request) => ({ answer: request.json().input, ids: ["faq-2", "faq-1"] }));
  onTestFinished(() => endpoint.close());
  const answers = ["billing", "billing", "returns", "Hm.", "returns", "shipping"];
  const expected = ["billing", "billing", "billing", "returns", "returns", "shipping"];
  const run = await runSuite(
    { api: team.owner.api, project: team.project },
    {
      connector: { url: endpoint.url, response: { actual_output: "answer", source_ids: "ids" } },
      evaluators: [
        { id: "Intent", type: "classification", config: { labels: ["billing", "returns", "shipping"] } },
        { id: "Order", type: "json_match" },
        "retrieval",
      ],
      cases: [
        ...answers.map((input, n) => ({ id: `q${n}`, input, expected: expected[n], evaluator_id: "Intent" })),
        {
          id: "order",
          input: '{"id": 7, "total": 12}',
          expected: '{"id": 7, "total": 21}',
          expected_sources: { "faq-1": 2, "faq-9": 1 },
          evaluator_id: "Order",
        },
      ],
    },
  );
  await page.goto(`/projects/${team.project}/runs/${run.id}`);
  await press(page, "Expected billing, answered returns: 1 result");
  await page.getByText("1 result", { exact: true }).waitFor();
  await page.getByRole("row", { name: "q2" }).waitFor();
  await page.getByText("Order: accuracy by field").click();
  await checkScreen(page, "run-breakdowns");
  await press(page, "total is wrong in 1 result");
  await page.getByRole("row", { name: "Failed order" }).click();
  await page.getByText("is 12, expected 21").waitFor();
  await checkScreen(page, "result-fields");
  await openTab(page, "Sources");
  await page.getByText("Not retrieved, grade 1").waitFor();
});
