import { expect, test } from "vitest";
import { draftFor } from "../../src/testing/api/drafting.ts";
import { endpoint, suiteFiles, workspace } from "../../src/testing/cli/cli.ts";
import { judgeForFile } from "../../src/testing/lifetimes.ts";
import { pdfOf } from "../../src/testing/samples/pdf.ts";

const judge = await judgeForFile(draftFor);

const DOCUMENTS = {
  "docs/boots.md": "# Boots\n\nThe **boots** may be returned for 30 days.",
  "docs/gear/tents.html": "<nav>Home</nav><p>The tents may be repaired for 2 years.",
  "docs/skis.pdf": pdfOf([["Contents"], ["The skis may be hired for 6 weeks."]]),
  "docs/scan.pdf": pdfOf([[]]),
  "docs/logo.png": "not a document",
};

test("generate drafts from a folder, goes on after a pause, and writes a file that a suite runs", async () => {
  const bot = await endpoint(() => ({ answer: "ok" }));
  const changes = { judge: { ...judge.definition(), concurrency: 1 }, dataset: { file: "drafts.csv" } };
  const folder = workspace({ ...DOCUMENTS, ...suiteFiles(bot.url, 0, changes) });
  const command = "generate docs --count 4 --output drafts.csv";
  const dry = await folder.run(`${command} --dry-run`);
  expect(dry.stdout).toContain("Drafting 4 cases, 1 of them unanswerable, takes 5 calls");
  expect(dry.stderr).toContain("scan.pdf holds no text");

  judge.respond = (request) => (judge.requests.length === 3 ? { status: 402, body: {} } : draftFor(request));
  expect(await folder.run(command)).toMatchObject({ code: 3, stderr: expect.stringContaining("same command again") });
  expect(await folder.run(command)).toMatchObject({ code: 0, stdout: expect.stringContaining("Wrote 4 drafts") });
  expect(judge.requests).toHaveLength(6);
  for (const source of ["boots.md, Boots", "gear/tents.html", "skis.pdf, page 2"]) {
    expect(folder.read("drafts.csv")).toContain(`"${source}"`);
  }
  expect(await folder.run(command)).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });

  await folder.run("run suite.yaml --output run.json");
  expect(folder.json("run.json").results[0]).toMatchObject({
    input: "The boots may be returned for how long?",
    expected_output: "30 days",
    tags: ["model-labelled"],
  });
});
