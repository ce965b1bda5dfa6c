import { expect, test } from "vitest";
import { importFile, importSource } from "../../testing/samples/dataset-files.ts";
import { datasetEditSchema } from "../contracts/dataset.ts";
import { editedSource } from "./edit.ts";

async function edited({ rows, contents }, edit) {
  const { source, options } = editedSource([rows], contents, datasetEditSchema.parse(edit));
  return importSource(source, options);
}

const sample = () => importFile('Frage,n,meta:json\nWo?,1,"""a"""\nWann?,2,{}', { columns: { input: "Frage" } });

test("an empty edit changes nothing", async () => {
  const before = await sample();
  expect(await edited(before, {})).toEqual(before);
});

test("a changed case keeps its id, and its hash tells of the change", async () => {
  const before = await sample();
  const [first, second] = before.cases;
  const { cases } = await edited(before, { update: [{ id: first.id, values: { input: "Wie?", meta: null } }] });
  expect(cases).toMatchObject([{ id: first.id, input: "Wie?", variables: { n: "1", meta: null } }, second]);
  expect(cases[0].content_hash).not.toBe(first.content_hash);
});

test("cases come and go, under our names or the file's, and may bring a column", async () => {
  const before = await sample();
  const add = [{ question: "Wer?", tags: "new" }, { frage: "Was?" }];
  const { cases, contents } = await edited(before, { add, remove: [before.cases[0].id] });
  expect(cases).toMatchObject([before.cases[1], { input: "Wer?", tags: ["new"] }, { input: "Was?" }]);
  expect(contents.columns.map(({ name }) => name)).toEqual(["Frage", "n", "meta", "tags"]);
});

test("columns can be typed, mapped and removed", async () => {
  const { cases } = await edited(await sample(), {
    types: { n: "number" },
    columns: { count: "n" },
    remove_columns: ["meta"],
  });
  expect(cases.map(({ variables }) => variables)).toEqual([{ count: 1 }, { count: 2 }]);
});

test("a new column is empty, and changes no case's id or hash", async () => {
  const before = await sample();
  const { cases, contents } = await edited(before, { add_columns: ["city", "scan"], types: { scan: "file" } });
  expect(contents.columns.slice(3)).toEqual([
    { name: "city", type: "text", filled: 0 },
    { name: "scan", type: "file", filled: 0 },
  ]);
  expect(cases).toMatchObject(before.cases);
});

test.each([
  [{ add_columns: ["N"] }, 'already a column "N"'],
  [{ remove: ["nobody"] }, 'no case with the id "nobody"'],
  [{ types: { input: "number" } }, 'Case 1, column "Frage": "Wo?" is not a number'],
  [{ remove_columns: ["x"] }, 'no column "x"'],
  [{ add: [{ id: "a" }, { id: "a" }] }, "duplicate"],
])("%j is refused", async (edit, cause) => {
  await expect(edited(await sample(), edit)).rejects.toThrow(cause);
});
