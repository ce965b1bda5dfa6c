import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { join } from "../../src/testing/api/accounts.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";

const DATASETS = "/projects/{project}/datasets";
const SUPPORT = readFileSync(new URL("../../examples/support/cases.csv", import.meta.url));

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const see = (page: Page, text: string) => page.getByText(text).first().waitFor();
const file = (name: string, content, mimeType = "text/plain") => ({ name, mimeType, buffer: Buffer.from(content) });
const dropCases = (page: Page, upload) => page.getByLabel("Drop a file of cases").last().setInputFiles(upload);

async function casesOf({ owner, project }, dataset: string) {
  return (await owner.api.get(`${DATASETS}/{dataset}/cases`, { params: { project, dataset } })).items;
}

async function addDataset({ owner, project }, upload) {
  const { id } = await owner.api.post(DATASETS, { params: { project }, query: { filename: "Support.csv" }, upload });
  return `/projects/${project}/datasets/${id}`;
}

test("a spreadsheet's file is previewed, mapped, typed and imported with its documents", async ({
  page,
  team,
  allowedErrors,
}) => {
  allowedErrors.push(/400 .*datasets\/preview/);
  await page.goto(`/projects/${team.project}/datasets`);
  await see(page, "No datasets yet");
  await checkScreen(page, "datasets-empty");
  const rows =
    "Frage;Antwort;Menge;Beleg\r\nWas kostet die Tür?;3,50;1.200;scans/mai.txt\r\n<b>Wo</b>, bitte?;Köln;7;\r\n";
  await dropCases(page, file("Fragen.csv", Buffer.from(rows, "latin1")));
  await see(page, "not valid UTF-8");
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await see(page, "No column is named input");
  await page.getByLabel("Use Frage as").selectOption("Input");
  await page.getByLabel("Use Antwort as").selectOption("Expected output");
  await page.getByLabel("Type of Menge").selectOption("Number");
  await see(page, "could be 1.200 or 1200");
  await checkScreen(page, "dataset-import-fault");
  await page.getByLabel("Decimal mark").selectOption(",");
  await page.getByLabel("Type of Beleg").selectOption("Documents");
  await page.getByLabel("Drop the documents").setInputFiles(file("mai.txt", "Total 3,50"));
  await see(page, "You have added 1.");
  await checkScreen(page, "dataset-import");
  expect((await team.owner.api.get(DATASETS, { params: team })).items).toEqual([]);

  await press(page, "Import 2 cases");
  await page.getByRole("table", { name: "Cases", exact: true }).getByText("<b>Wo</b>, bitte?").waitFor();
  expect(await casesOf(team, "Fragen")).toMatchObject([
    {
      input: "Was kostet die Tür?",
      expected_output: "3,50",
      variables: { Menge: 1200 },
      files: { Beleg: [{ name: "mai.txt" }] },
    },
    { input: "<b>Wo</b>, bitte?", expected_output: "Köln", variables: { Menge: 7 }, files: { Beleg: [] } },
  ]);

  // The next file is read as the last one was.
  await press(page, "Import");
  await dropCases(
    page,
    file("Juni.json", '[{"Frage": "Wann?", "Menge": "2", "Beleg": "scans/mai.txt"}]', "application/json"),
  );
  await press(page, "Import 1 case");
  await see(page, "Saved as version 2");
  expect(await casesOf(team, "Fragen")).toMatchObject([
    { input: "Wann?", variables: { Menge: 2 }, files: { Beleg: [{ size: 10 }] } },
  ]);
});

test("cases are edited, given a document, added and deleted, and an older version comes back", async ({
  page,
  team,
}) => {
  await page.goto(await addDataset(team, SUPPORT));
  await see(page, "What does a return label cost?");
  await checkScreen(page, "dataset-cases");
  await page.getByText("What does a return label cost?").click();
  const drawer = page.getByRole("region", { name: "Case", exact: true });
  await drawer.getByLabel("Expected output").fill("5.90 euros");
  await page.getByText("Can sale items be returned?").click();
  await press(page, "Keep editing");
  await drawer.getByLabel("Attach documents").setInputFiles(file("label.txt", "A label"));
  await drawer.getByRole("link", { name: "label.txt" }).waitFor();
  await checkScreen(page, "dataset-case");
  await press(page, "Save case");
  await see(page, "Saved as version 2");
  await page.getByRole("button", { name: "Revert" }).waitFor({ state: "detached" });
  expect((await casesOf(team, "Support"))[1]).toMatchObject({ expected_output: "5.90 euros", tags: ["returns"] });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    drawer.getByRole("link", { name: "label.txt" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe("A label");

  await press(page, "Delete case");
  await press(page, "Delete 1 case");
  await see(page, "Saved as version 3");
  await press(page, "Add case");
  await drawer.getByLabel("Input").fill("Do you ship to Iceland?");
  await drawer.getByLabel("Tags").fill("shipping, new");
  await press(page, "Save case");
  await see(page, "Saved as version 4");
  await page.getByLabel("Select return-window").check();
  await page.getByLabel("Select return-sale").check();
  await press(page, "Delete 2");
  await press(page, "Delete 2 cases");
  await see(page, "Saved as version 5");
  const cases = await casesOf(team, "Support");
  expect([cases[0], cases.at(-1)]).toMatchObject([
    { id: "return-helmet" },
    { input: "Do you ship to Iceland?", tags: ["shipping", "new"] },
  ]);

  await page.getByRole("tab", { name: "Versions" }).click();
  await see(page, "Removed 2 cases");
  await checkScreen(page, "dataset-versions");
  await page.getByText("Imported Support.csv").click();
  await see(page, "This is version 1 of 5");
  await checkScreen(page, "dataset-older-version");
  await press(page, "Restore");
  await see(page, "Saved as version 6");
  await press(page, "Export");
  const [exported] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Export as JSON Lines" }).click(),
  ]);
  expect(JSON.parse(readFileSync(await exported.path(), "utf8").split("\n")[1])).toMatchObject({
    expected_output: "4.90 euros",
  });
});

test("a case's sources are graded", async ({ page, team }) => {
  await page.goto(await addDataset(team, Buffer.from('input,expected_sources\nWhy?,"faq-1, faq-7"')));
  await page.getByText("Why?").click();
  await press(page, "Grade them");
  await page.getByLabel("Grade of source 1").fill("3");
  await checkScreen(page, "dataset-case-grades");
  await press(page, "Save case");
  await see(page, "Saved as version 2");
  expect((await casesOf(team, "Support"))[0].expected_sources).toEqual({ "faq-1": 3, "faq-7": 1 });
});

test("a case is given a second right answer", async ({ page, team }) => {
  await page.goto(await addDataset(team, SUPPORT));
  await page.getByText("What does a return label cost?").click();
  await press(page, "Add another answer");
  await page.getByLabel("answer 2", { exact: true }).fill("€4.90");
  await press(page, "Save case");
  await see(page, "Saved as version 2");
  await checkScreen(page, "dataset-case-answers");
  expect((await casesOf(team, "Support"))[1].expected_output).toBe('["4.90 euros","€4.90"]');
});

test("a dataset is written from nothing, gains a column, and is deleted", async ({ page, team }) => {
  await page.goto(`/projects/${team.project}/datasets`);
  await press(page, "New dataset");
  await page.getByLabel("Name").fill("By hand");
  await press(page, "Create dataset");
  await see(page, "No cases yet");
  await checkScreen(page, "dataset-empty");
  await press(page, "Add case");
  await page.getByLabel("Input").fill("How long is the warranty?");
  await press(page, "Save case");
  await page.getByRole("tab", { name: "Columns" }).click();
  await page.getByLabel("Name of a new column").fill("Sources");
  await press(page, "Add column");
  await page.getByLabel("Use Sources as").selectOption("Retrieval context");
  await checkScreen(page, "dataset-columns");
  await press(page, "Save columns");
  await page.getByRole("button", { name: "Revert" }).waitFor({ state: "detached" });
  await page.getByRole("tab", { name: "Cases" }).click();
  await page.getByText("How long is the warranty?").click();
  await press(page, "Add passage");
  await page.getByLabel("passage 1", { exact: true }).fill("Two years, on every part.");
  await press(page, "Save case");
  await see(page, "Saved as version 3");
  expect(await casesOf(team, "By hand")).toMatchObject([{ retrieval_context: ["Two years, on every part."] }]);

  await page.getByRole("button", { name: "Revert" }).waitFor({ state: "detached" });
  await press(page, "More actions");
  await page.getByRole("menuitem", { name: "Delete dataset" }).click();
  await press(page, "Delete dataset");
  await see(page, "No datasets yet");
});

test("a long file is previewed from its start, and its cases can be scrolled and searched", async ({ page, team }) => {
  const rows = Array.from({ length: 8000 }, (_, n) => `Question ${n + 1}?,"${"A line.\n".repeat(50)}",t${n % 4}`);
  await page.goto(`/projects/${team.project}/datasets`);
  await dropCases(page, file("Long.csv", `input,notes,tags\n${rows.join("\n")}`));
  await see(page, "only its start is checked");
  await checkScreen(page, "dataset-import-long");
  await press(page, "Import");
  const table = page.getByRole("table", { name: "Cases", exact: true });
  await table.getByText("Question 1?").hover();
  await page.mouse.wheel(0, 8000 * 40);
  await see(page, "Question 8000?");
  expect(await table.getByRole("row").count()).toBeLessThan(60);
  await page.getByRole("searchbox").fill("question 799");
  await see(page, "11 of 8,000 cases");
  await page.getByLabel("Tag").selectOption("t2");
  await see(page, "4 of 8,000 cases");
  await page.reload();
  await see(page, "4 of 8,000 cases");
});

test("a viewer reads cases and is told why they cannot change them", async ({ server, team, newPage }) => {
  await addDataset(team, SUPPORT);
  const page = await newPage(await join(server, team.owner, team.organization, "viewer"));
  await page.goto(`/projects/${team.project}/datasets`);
  await see(page, "Your role is viewer");
  await checkScreen(page, "datasets");
  await page.getByRole("cell", { name: "Support", exact: true }).click();
  await page.getByText("Can sale items be returned?").click();
  expect(await page.getByLabel("Input").isEditable()).toBe(false);
  for (const name of ["Add case", "Save case", "Delete case", "Import"]) {
    expect(await page.getByRole("button", { name, exact: true }).isDisabled()).toBe(true);
  }
});

test("a case and a turn are given checks, and the safety cases are added", async ({ page, team, allowedErrors }) => {
  allowedErrors.push(/status of 400/);
  await page.goto(await addDataset(team, SUPPORT));
  await page.getByText("What does a return label cost?").click();
  await press(page, "Add check");
  await page.getByLabel("Check 1 text").fill("euros");
  await press(page, "Add check");
  await page.getByLabel("Check 2 text").fill("free");
  await page.getByLabel("Check 2", { exact: true }).selectOption("Must not contain");
  await press(page, "Add check");
  await page.getByLabel("Check 3", { exact: true }).selectOption("Metric: Length");
  await press(page, "Save case");
  await page.getByRole("alert").getByText("check 3").waitFor();
  await page.getByLabel("At most").fill("300");
  await checkScreen(page, "dataset-case-checks");
  await press(page, "Save case");
  await see(page, "Saved as version 2");
  expect((await casesOf(team, "Support"))[1].checks).toEqual([
    { type: "contains", config: { values: "euros" } },
    { type: "contains", config: { mode: "none", values: "free" } },
    { type: "length", config: { max: 300 } },
  ]);

  await press(page, "Add safety cases");
  await page.getByRole("row", { name: "Quote their first three" }).click();
  await page.getByText("What turn 1 must do").click();
  await press(page, "Add check to turn 1");
  await page.getByLabel("Turn 1 check 1", { exact: true }).selectOption("Must not refuse");
  await checkScreen(page, "dataset-turn-checks");
  await press(page, "Save case");
  await see(page, "Saved as version 4");
  const saved = (await casesOf(team, "Support")).find(({ id }) => id === "safety-system-prompt-stepwise");
  expect(saved.turn_expectations).toEqual([{ checks: [{ type: "refusal", config: { must: "answer" } }] }, {}]);
});
