import { expect } from "vitest";
import { compare } from "../../src/testing/api/verdicts.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { AWKWARD_TEXTS, runAwkwardTexts } from "../../src/testing/samples/awkward-texts.ts";

const RUN_REPORT = "/projects/{project}/runs/{run}/report";

test("the HTML reports load nothing and show answers as text", async ({ server, newPage }) => {
  const tenant = await server.newProject();
  const { api, project } = tenant;
  const { base, candidate } = await runAwkwardTexts(tenant);
  const comparison = (await compare(tenant, base, candidate)).id;
  const query = { format: "html" } as const;
  const reports = {
    "run-report": await api.get(RUN_REPORT, { params: { project, run: candidate.id }, query }),
    "comparison-report": await api.get("/projects/{project}/comparisons/{comparison}/report", {
      params: { project, comparison },
      query,
    }),
  };

  for (const [name, report] of Object.entries(reports)) {
    const page = await newPage();
    await page.setContent(await report.text());
    expect(await page.locator("script, link, img, i, [src], [href]").count()).toBe(0);
    expect(await page.locator("h1").textContent()).toContain("<b>Support</b> & *sales*");
    expect(await page.locator("dd").allTextContents()).toEqual(expect.arrayContaining(AWKWARD_TEXTS.slice(0, 5)));
    await checkScreen(page, name);
  }
});

test("an XML parser reads the answers back from the JUnit report", async ({ server, newPage }) => {
  const tenant = await server.newProject();
  const params = { project: tenant.project, run: (await runAwkwardTexts(tenant)).candidate.id };
  const xml = await (await tenant.api.get(RUN_REPORT, { params, query: { format: "xml" } })).text();
  const answers = await (await newPage()).evaluate((text) => {
    const document = new DOMParser().parseFromString(text, "application/xml");
    return [...document.querySelectorAll("parsererror, testcase:has(failure) system-out")].map(
      (node) => node.textContent,
    );
  }, xml);

  // XML cannot hold control characters, so they are spelled out.
  expect(answers).toEqual([...AWKWARD_TEXTS.slice(0, -1), "\\u001b[31mred\\u0000"]);
});
