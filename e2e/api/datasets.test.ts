import { expect, test } from "vitest";
import { problem } from "../../src/testing/api/problem.ts";
import { sharedServer } from "../../src/testing/lifetimes.ts";
import { workbook } from "../../src/testing/samples/workbook.ts";

const DATASETS = "/projects/{project}/datasets";
const DATASET = "/projects/{project}/datasets/{dataset}";
const CASES = "/projects/{project}/datasets/{dataset}/cases";
const VERSIONS = "/projects/{project}/datasets/{dataset}/versions";
const DOCUMENTS = "/projects/{project}/datasets/{dataset}/documents";
const DOCUMENT = "/projects/{project}/documents/{document}";
const EXPORT = "/projects/{project}/datasets/{dataset}/export";

const server = await sharedServer();
const team = await server.newProject();

async function upload(file, query = {}) {
  const saved = await team.api.post(DATASETS, {
    params: team,
    query: { name: crypto.randomUUID(), ...query },
    upload: file,
  });
  return { saved, params: { project: team.project, dataset: saved.id } };
}

const casesOf = async (params, query = {}) => (await team.api.get(CASES, { params, query })).items;
const numbered = (count) =>
  `id,input,tags\n${Array.from({ length: count }, (_, n) => `q${n},Question ${n},t${n % 3}`).join("\n")}`;

test("a dataset comes from a list of cases, a file or a form, under a name of its own", async () => {
  const body = { name: "Listed", cases: [{ input: "Köln?", expected: "yes" }] };
  const listed = await team.api.post(DATASETS, { params: team, body });
  const expected = await casesOf({ project: team.project, dataset: listed.id });
  expect(expected).toMatchObject([{ input: "Köln?", expected_output: "yes" }]);
  await expect(team.api.post(DATASETS, { params: team, body })).rejects.toMatchObject(problem(409, "name_taken"));

  const form = new FormData();
  form.set("file", new File(["input;expected\nKöln?;yes"], "May.csv"));
  const sheet = workbook({
    Cases: [
      ["input", "expected"],
      ["Köln?", "yes"],
    ],
  });
  for (const file of [form, sheet, Buffer.from("\uFEFFinput\texpected\r\nKöln?\tyes", "utf16le")]) {
    expect(await casesOf((await upload(file)).params)).toEqual(expected);
  }
  const legacy = await upload(Buffer.from("input,expected\nKöln?,yes", "latin1"), { encoding: "windows-1252" });
  expect(await casesOf(legacy.params)).toEqual(expected);
});

test("a preview shows the first rows and a fault in the last, and stores nothing", async () => {
  const { api, project } = await server.newProject();
  const preview = await api.post(`${DATASETS}/preview`, { params: { project }, upload: `${numbered(50)}\nq3,Again,` });
  expect(preview).toMatchObject({ format: "csv", case_count: 50, cases: { length: 20 }, mapping: { input: "input" } });
  expect(preview.rows[0]).toEqual(["q0", "Question 0", "t0"]);
  expect(preview.error).toEqual({ code: "duplicate_id", message: expect.stringContaining("Row 52") });
  expect((await api.get(DATASETS, { params: { project } })).items).toEqual([]);
});

test("cases page in order, even across an edit, and can be searched", async () => {
  const { params } = await upload(numbered(2500));
  const ids = [];
  let cursor: string | undefined;
  do {
    const page = await team.api.get(CASES, { params, query: { limit: 900, cursor } });
    if (!cursor) await team.api.patch(CASES, { params, body: { remove: ["q0"] } });
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.next_cursor;
  } while (cursor);
  expect(ids).toEqual(Array.from({ length: 2500 }, (_, n) => `q${n}`));
  const found = await casesOf(params, { search: "QUESTION 249", tag: "t0" });
  expect(found.map(({ id }) => id)).toEqual(["q249", "q2490", "q2493", "q2496", "q2499"]);
  expect(await team.api.get(`${CASES}/{case}`, { params: { ...params, case: "q2400" } })).toMatchObject({
    input: "Question 2400",
  });
});

test("rows come from any offset with their count, and a search looks only at what a case says", async () => {
  const { params } = await upload(numbered(2500));
  const rows = (query) => team.api.get(`${DATASET}/rows`, { params, query });
  const far = await rows({ offset: 1998, limit: 200 });
  expect(far.total).toBe(2500);
  expect(far.items.map(({ position }) => position)).toEqual(Array.from({ length: 200 }, (_, n) => 1999 + n));
  expect(far.items[0]).toEqual({ id: "q1998", position: 1999, previews: { input: "Question 1998", tags: "t0" } });
  expect(await rows({ tag: "t1", offset: 700, limit: 1 })).toMatchObject({ total: 833, items: [{ id: "q2101" }] });
  expect(await rows({ search: "question 24", offset: 110 })).toMatchObject({ total: 111, items: [{ id: "q2499" }] });
  expect(await rows({ search: "[" })).toEqual({ total: 0, items: [] });
  expect(await rows({ offset: 2500 })).toEqual({ total: 2500, items: [] });
});

test.each(["billing/refund #2?", "50% off", "Köln"])("the case %s can be read by its id", async (id) => {
  const { params } = await upload(JSON.stringify({ id, input: "Hi" }));
  expect(await team.api.get(`${CASES}/{case}`, { params: { ...params, case: id } })).toMatchObject({ id });
});

test("a preview lists the columns even when it cannot tell which is the input", async () => {
  const preview = await team.api.post(`${DATASETS}/preview`, { params: team, upload: "prompt,question\na,b" });
  expect(preview).toMatchObject({
    columns: [{ name: "prompt" }, { name: "question" }],
    error: { code: "ambiguous_column" },
  });
});

test("a JSON file may come with its own content type, if it has a filename", async () => {
  const headers = { "content-type": "application/json" };
  const request = { params: team, headers, query: { filename: "Typed.json" }, upload: '[{"input": "Hi"}]' };
  expect(await team.api.post(DATASETS, request)).toMatchObject({ name: "Typed", case_count: 1 });
});

test("an edit makes a version that stores only what changed, and the old one can be read and restored", async () => {
  const { saved, params } = await upload(numbered(8000));
  const body = { base_version: 1, remove: ["q1"], update: [{ id: "q0", values: { input: "Changed" } }] };
  const edited = await team.api.patch(CASES, { params, body });
  expect(edited).toMatchObject({ version: 2, case_count: 7999, changed: true });
  expect(edited.stored_bytes).toBeLessThan(saved.stored_bytes * 1.3);
  await expect(team.api.patch(CASES, { params, body })).rejects.toMatchObject(problem(409, "version_conflict"));
  expect(await casesOf(params, { limit: 2 })).toMatchObject([{ input: "Changed" }, { id: "q2" }]);
  expect(await casesOf(params, { limit: 1, version: 1 })).toMatchObject([{ input: "Question 0" }]);

  const restored = await team.api.post(`${VERSIONS}/{version}/restore`, { params: { ...params, version: "1" } });
  expect(restored).toMatchObject({ version: 3, case_count: 8000, stored_bytes: edited.stored_bytes });
  const notes = (await team.api.get(VERSIONS, { params })).items.map(({ note }) => note);
  expect(notes).toEqual(["Restored version 1", "Changed 1 case, removed 1 case", "Imported a file"]);
  const second = await team.api.get(`${VERSIONS}/{version}`, { params: { ...params, version: "2" } });
  expect(second).toMatchObject({ version: 2, case_count: 7999 });
});

test("saving the same file by name makes one version, however many do it at once", async () => {
  const save = (file) => team.api.put(DATASETS, { params: team, query: { filename: "ci/shared.csv" }, upload: file });
  const saved = await Promise.all([1, 2, 3].map(() => save(numbered(1200))));
  expect(new Set(saved.map(({ id, name, version }) => `${id} ${name} ${version}`))).toEqual(
    new Set([`${saved[0].id} shared 1`]),
  );
  expect(await casesOf({ project: team.project, dataset: saved[0].id }, { search: "Question 1199" })).toHaveLength(1);
  expect(await save(numbered(1200))).toMatchObject({ version: 1, changed: false });
  expect(await save(numbered(5))).toMatchObject({ version: 2, changed: true });
});

test("cases added at the same time are all kept", async () => {
  const { id } = await team.api.post(DATASETS, { params: team, body: { name: "Collected" } });
  const params = { project: team.project, dataset: id };
  const inputs = ["a", "b", "c", "d"];
  await Promise.all(inputs.map((input) => team.api.patch(CASES, { params, body: { add: [{ input }] } })));
  expect((await casesOf(params)).map(({ input }) => input).sort()).toEqual(inputs);
});

test.each(["csv", "tsv", "json", "jsonl"])("an export as %s imports again unchanged", async (format) => {
  const record = { input: "=1+1", retrieval_context: ["red | green", "a;b"], zip: "00731", n: 0, flag: false };
  const { params } = await upload(JSON.stringify(record), { name: `Größe "${format}"` });
  const download = await team.api.get(EXPORT, { params, query: { format } });
  expect(download.headers.get("content-disposition")).toContain(`Gr%C3%B6%C3%9Fe%20%22${format}%22-v1.${format}`);
  expect(await casesOf((await upload(await download.blob())).params)).toEqual(await casesOf(params));
});

test("a file column holds documents, which versions and copies keep as they were", async () => {
  const { id } = await team.api.post(DATASETS, { params: team, body: { name: "Receipts" } });
  const params = { project: team.project, dataset: id };
  const add = (content) => team.api.post(DOCUMENTS, { params, query: { name: "scans/März.html" }, upload: content });
  const importCases = () =>
    team.api.post(VERSIONS, { params, upload: "input,scan:file\nTotal?,scans\\März.html\nNone,\n" });
  const download = (document) => team.api.get(DOCUMENT, { params: { project: team.project, document: document.id } });
  await expect(importCases()).rejects.toMatchObject(problem(400, "missing_document"));

  const first = await add("<p>one</p>");
  expect(first).toMatchObject({ name: "März.html", content_type: "text/html", size: 10 });
  await importCases();
  const second = await add("<p>two</p>");
  await team.api.patch(CASES, { params, body: { add: [{ input: "Again?", scan: "scans/März.html" }] } });
  expect((await casesOf(params)).map(({ files }) => files.scan)).toEqual([[first], [], [second]]);
  expect((await download(first)).headers.get("content-type")).toBe("application/octet-stream");

  const copy = await upload(await (await team.api.get(EXPORT, { params })).blob());
  await team.api.delete(DATASET, { params });
  await expect(download(first)).rejects.toMatchObject(problem(404, "not_found"));
  const [copied] = (await casesOf(copy.params))[0].files.scan;
  expect(await (await download(copied)).text()).toBe("<p>one</p>");

  const other = await server.newProject();
  const body = { name: "Theirs", cases: [{ input: "a", "scan:file": [copied] }] };
  await expect(other.api.post(DATASETS, { params: other, body })).rejects.toMatchObject(
    problem(400, "missing_document"),
  );
});
