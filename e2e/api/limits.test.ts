import { afterAll, expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { furnishProject, startNeighbours } from "../../src/testing/api/furnished-project.ts";
import { addressOf, operationsOf, send } from "../../src/testing/api/operations.ts";
import { sendOversized } from "../../src/testing/api/oversized.ts";
import { sampleOf } from "../../src/testing/api/sample-requests.ts";
import { mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";

// How fast these are refused, and with how much memory, is measured by bench/limits.ts.

const server = await serverForFile({ openSignup: true });
const neighbours = await startNeighbours();
afterAll(neighbours.close);
const team = await furnishProject(server, neighbours);
const withBody = (await operationsOf(server)).filter(({ maxBodyBytes }) => maxBodyBytes);

const urlOf = (operation) => addressOf(server, operation, team.ids, sampleOf(operation, team.ids, neighbours));
const tokens = { operator: server.operatorToken, ingest: (await server.newProject()).apiKey };
const credentialsFor = ({ access }) =>
  tokens[access] ? { authorization: `Bearer ${tokens[access]}` } : { cookie: team.owner.cookie };
const post = (path, body) =>
  send("POST", `${server.url}/api/v1/projects/${team.ids.project}/${path}`, { cookie: team.owner.cookie }, body);

test("every route refuses a body declared one byte past its limit, without waiting for it", async () => {
  expect(new Set(withBody.map(({ maxBodyBytes }) => maxBodyBytes))).toEqual(new Set([1e6, 10e6, 16e6, 25e6, 100e6]));
  for (const operation of withBody) {
    const { method, maxBodyBytes, name } = operation;
    const plan = { method, url: urlOf(operation), headers: credentialsFor(operation), bytes: maxBodyBytes + 1 };
    const { status, text } = await sendOversized({ ...plan, isDeclared: true });
    expect.soft([status, text], name).toEqual([413, expect.stringContaining(`${maxBodyBytes / 1e6} MB`)]);
  }
});

test("the refusal reaches a client that is still sending its body", async () => {
  const url = `${server.url}/api/v1/projects/${team.ids.project}/suites`;
  const plan = { method: "POST", url, headers: { cookie: team.owner.cookie }, filler: " ", bytes: 50e6 };
  for (let round = 0; round < 40; round += 1) {
    expect((await sendOversized({ ...plan, isDeclared: round % 4 > 0 })).status).toBe(413);
  }
});

test("every route refuses JSON that runs past its limit without declaring its length", async () => {
  const routes = withBody.filter(({ fields }) => fields.length > 0).map((it) => ({ ...it, url: urlOf(it) }));
  for (const route of [...routes, { name: "sign-in", method: "POST", url: `${server.url}/api/auth/sign-in/email` }]) {
    const headers = { ...credentialsFor(route), "content-type": "application/json" };
    const limit = Math.min(route.maxBodyBytes ?? LIMITS.requestBytes, LIMITS.datasetJsonBytes);
    const plan = { method: route.method, url: route.url, headers, filler: " ", bytes: limit + 1 };
    expect.soft((await sendOversized({ ...plan, isDeclared: false })).status, route.name).toBe(413);
  }
});

test("every route refuses JSON nested past 100 levels", async () => {
  const deep = JSON.parse(`${'{"a":'.repeat(101)}1${"}".repeat(101)}`);
  for (const operation of withBody.filter(({ fields }) => fields.length > 0)) {
    const { text } = await send(operation.method, urlOf(operation), credentialsFor(operation), deep);
    expect.soft(text, operation.name).toContain("100 levels");
  }
});

const suite = (changes) => ({
  name: "S",
  connector: team.ids.connector,
  dataset: { id: team.ids.dataset },
  ...changes,
});
const checks = (length) =>
  Array.from({ length }, (_, n) => ({ id: `e${n}`, type: "contains", config: { values: ["a"] } }));
const CSV = "datasets?name=Big&filename=big.csv";

test.each([
  ["cases", /250,?000/, CSV, () => `input\n${"a\n".repeat(250_001)}`],
  ["columns", /200/, CSV, () => `input,${Array.from({ length: 200 }, (_, n) => `c${n}`)}\n${"a,".repeat(200)}a\n`],
  ["a case's size", /1 MB/, CSV, () => `input\n${"a".repeat(1_000_001)}\n`],
  ["a workbook's size", /20 MB/, "datasets?name=Big&filename=big.xlsx", () => `PK\x03\x04${"a".repeat(20_000_000)}`],
  [
    "a pattern's length",
    /2,?000/,
    "evaluators",
    () => ({ id: "e", type: "regex", extraction_regex: "a".repeat(2_001) }),
  ],
  [
    "a path's length",
    /2,?000/,
    "connectors",
    () => ({ ...neighbours.connector, name: "C", response: { actual_output: "a".repeat(2_001) } }),
  ],
  ["evaluators", /50/, "suites", () => suite({ evaluators: checks(51) })],
  ["repeats", /20/, "suites", () => suite({ repeats: 21 })],
  ["concurrency", /500/, "suites", () => suite({ concurrency: 501 })],
  ["turns", /100/, "datasets", () => ({ name: "Big", cases: [{ turns: Array(101).fill("Hello") }] })],
])("the limit on %s is refused by name", async (_, limit, path, body) => {
  const { status, text } = await post(path, body());
  expect([400, 413], text.slice(0, 300)).toContain(status);
  expect(JSON.parse(text).detail).toMatch(limit);
});

test("a run of more than 2,000,000 scores does not start", async () => {
  const { id } = JSON.parse((await post("datasets?name=Many&filename=a.csv", `input\n${"a\n".repeat(2_001)}`)).text);
  const { text } = await post("runs", { suite: suite({ dataset: { id }, evaluators: checks(50), repeats: 20 }) });
  expect(JSON.parse(text).detail).toContain("2,000,000");
});

test("an endpoint's reply past 10 MB is an error, although it never ends", async () => {
  const endless = await mockForTest((_, response) => void response.write(Buffer.alloc(LIMITS.responseBytes + 1, "a")));
  const { text } = await post("connectors/test", { connector: { url: endless.url } });
  expect(JSON.parse(text).error.message).toContain("10 MB");
});
