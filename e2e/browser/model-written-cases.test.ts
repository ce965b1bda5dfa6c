import { expect, onTestFinished } from "vitest";
import { draftFor } from "../../src/testing/api/drafting.ts";
import { runSuite } from "../../src/testing/api/runs.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { mockForTest } from "../../src/testing/lifetimes.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { playUser } from "../../src/testing/mocks/simulated-user.ts";
import { pdfOf } from "../../src/testing/samples/pdf.ts";

const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

test("cases are drafted from documents, corrected and accepted", async ({ page, team }) => {
  const { api } = team.owner;
  const params = { project: team.project };
  await page.goto(`/projects/${team.project}/datasets`);
  await page.getByRole("link", { name: "Draft from documents" }).click();
  await page.getByText("Drafting needs a judge").waitFor();

  const judge = await startFakeJudge(draftFor);
  onTestFinished(judge.close);
  await api.post("/projects/{project}/judges", { params, body: { name: "Main judge", ...judge.definition() } });
  await page.reload();
  await page
    .getByLabel("Drop documents here")
    .setInputFiles([
      file("boots.md", "# Boots\n\nThe **boots** may be returned for 30 days."),
      file("tents.html", "<p>The &lt;i&gt;tents may be repaired for 2 years."),
      file("skis.pdf", pdfOf([["The skis may be hired for 6 weeks."]])),
      file("scan.pdf", pdfOf([[]])),
    ]);
  await page.getByText("scan.pdf holds no text").waitFor();
  await page.getByText("Drafting 4 cases, 1 of them unanswerable, takes 5 calls").waitFor();
  await checkScreen(page, "drafting-form");
  expect(judge.requests).toEqual([]);

  await page.getByRole("button", { name: "Draft cases" }).click();
  await page.getByText("4 of 4 cases drafted").waitFor();
  await page.getByText("The <i>tents may be repaired for 2 years.").waitFor();
  await page.getByLabel("Expected answer").first().fill("Within 30 days");
  await page.getByRole("radio", { name: "Unanswerable" }).click();
  await expect.poll(() => page.getByLabel("Question", { exact: true }).count()).toBe(1);
  await page.getByLabel("Choose all").check();
  await page.getByRole("radio", { name: "All" }).click();
  await page.getByRole("button", { name: "Accept 2 drafts" }).click();
  await page.getByLabel("Name of the new dataset").fill("Policies");
  await page.getByRole("button", { name: "Add 2 cases" }).click();
  await expect.poll(() => page.getByRole("link", { name: "Accepted" }).count()).toBe(2);
  await checkScreen(page, "drafts");

  const cases = await api.get("/projects/{project}/datasets/{dataset}/cases", {
    params: { ...params, dataset: "Policies" },
  });
  expect(cases.items).toMatchObject([
    { expected_output: "Within 30 days" },
    { tags: ["model-labelled", "unanswerable"] },
  ]);
});

test("a simulated user's conversation is kept as a fixed case", async ({ page, team }) => {
  const tenant = { api: team.owner.api, project: team.project };
  const judge = await startFakeJudge((request) => playUser(request, 2));
  onTestFinished(judge.close);
  const connector = { url: (await mockForTest()).url, response: { actual_output: "answer" } };
  const cases = [{ id: "refund", goal: "Refund", shop: "Oslo" }];
  const run = await runSuite(tenant, { connector, cases, judge: judge.definition() });
  await page.goto(`/projects/${team.project}/runs/${run.id}?case=refund&tab=transcript`);
  await page.getByText("The simulated user found its goal met").waitFor();
  await checkScreen(page, "simulated-user");
  await page.getByRole("button", { name: "Keep as a fixed case" }).click();
  await page.getByRole("button", { name: "Add case" }).click();
  await page.getByText("now has 2 cases").waitFor();

  const params = { project: team.project, dataset: run.dataset.id };
  const { items } = await tenant.api.get("/projects/{project}/datasets/{dataset}/cases", { params });
  expect(items[1]).toMatchObject({
    turns: ["Refund.1", "Refund.2"],
    tags: ["model-written"],
    variables: { shop: "Oslo" },
  });
});
