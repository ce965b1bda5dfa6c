import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { serverForFile } from "../../src/testing/lifetimes.ts";
import { corpusPath } from "../../src/testing/samples/corpus.ts";

const server = await serverForFile();
const team = await server.newProject();

test.each(readdirSync(corpusPath("csv")).filter((name) => name.endsWith(".csv")))(
  "%s gives its records",
  async (filename) => {
    const upload = readFileSync(corpusPath("csv", filename));
    const { id } = await team.api.post("/projects/{project}/datasets", { params: team, query: { filename }, upload });
    const params = { project: team.project, dataset: id };
    const { items } = await team.api.get("/projects/{project}/datasets/{dataset}/cases", { params });
    const expected = JSON.parse(readFileSync(corpusPath("csv", filename.replace(/csv$/, "json")), "utf8"));
    expect(items.map(({ variables }) => variables)).toEqual(expected);
  },
);

test.each([
  ["date.xlsx", "2021-01-01"],
  ["date_1904.xlsx", "2021-01-01"],
  ["has_x000D_.xlsx", "ABC\r\nDEF"],
  ["rph.xlsx", "課きく　毛こ"],
])("the first cell of %s is %j", async (filename, firstCell) => {
  const upload = readFileSync(corpusPath("xlsx", filename));
  const preview = await team.api.post("/projects/{project}/datasets/preview", { params: team, upload });
  // The first row is the header. Where it is the only row, the refusal quotes it.
  const [, onlyHeader] = /is the header \((".*?")/.exec(preview.error?.message ?? "") ?? [];
  expect(onlyHeader ? JSON.parse(onlyHeader) : preview.columns[0].name).toBe(firstCell);
});
