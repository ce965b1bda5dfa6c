import { expect, onTestFinished } from "vitest";
import { draftFor } from "../../src/testing/api/drafting.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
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
