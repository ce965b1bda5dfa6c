import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { endpoint, suiteFiles, workspace, workspaceOnServer } from "../../src/testing/cli/cli.ts";

test("a run shows its failures, writes every kind of report and exits 1", async () => {
  const bot = await endpoint((request) => ({ answer: request.json().input === "question 2" ? "no\u001b[2J" : "ok" }));
  const folder = workspace(suiteFiles(bot.url, 3));
  const { code, stdout, stderr } = await folder.run(
    "run suite.yaml --output r.json r.csv --output out/r.XML r.md r.html --label commit=a=b",
  );
  expect(code, stderr).toBe(1);
  expect(stdout).toMatch(/failed q2\n +input +question 2\n/);
  expect(stdout).toContain("2 of 3 passed, 1 failed");
  expect(stdout).not.toContain("\u001b");
  expect(stderr).toContain("3/3");
  const { run, verdict, results } = folder.json("r.json");
  expect(run).toMatchObject({ counts: { total: 3, passed: 2, failed: 1 }, labels: { commit: "a=b" } });
  expect(verdict.outcome).toBe("fail");
  expect(results.map((result) => result.case_id)).toEqual(["q1", "q2", "q3"]);
  expect(folder.read("out/r.XML")).toContain("<testsuite");
  for (const name of ["r.csv", "r.md", "r.html"]) expect(folder.read(name)).toContain("q2");
  expect(bot.requests).toHaveLength(3);
});

test("a selection asks only its cases, also of a suite that is named rather than given as a file", async () => {
  const bot = await endpoint();
  const folder = await workspaceOnServer(suiteFiles(bot.url, 6));
  expect((await folder.run("run suite.yaml --tag even --limit 2")).code).toBe(0);
  expect((await folder.run("run bot --case q5")).code).toBe(0);
  expect(bot.requests.map((request) => request.json().input).sort()).toEqual([
    "question 2",
    "question 4",
    "question 5",
  ]);
});

test("errors give no verdict; retry redoes only those, and rescore asks for nothing", async () => {
  let broken = true;
  const bot = await endpoint((request) =>
    broken && request.json().input === "question 1" ? new Response("down", { status: 500 }) : { answer: "ok" },
  );
  const folder = workspace(suiteFiles(bot.url, 3));
  const first = await folder.run("run suite.yaml");
  expect(first.code).toBe(3);
  expect(first.stderr).toContain("plumbline retry 1");
  broken = false;
  expect((await folder.run("retry 1")).code).toBe(0);
  folder.write(
    suiteFiles(bot.url, 3, { evaluators: [{ id: "other", type: "contains", config: { values: ["yes"] } }] }),
  );
  expect((await folder.run("rescore latest suite.yaml --output r.json")).code).toBe(1);
  expect(folder.json("r.json").run).toMatchObject({ number: 2, counts: { failed: 3 } });
  expect(bot.requests).toHaveLength(4);
});

test("what the environment supplies reaches the endpoint, and no file or output", async () => {
  const secrets = { TOKEN: "canary-token-{{input}}", KEY: "canary key&=1", PHRASE: 'canary "phrase"' };
  const bot = await endpoint((request) => ({
    answer: `ok ${request.headers["x-auth"]} ${request.url} ${request.body}`,
  }));
  const connector = {
    url: "${BASE}/chat",
    headers: [{ name: "X-Auth", value: "Token ${TOKEN}" }],
    query: [{ name: "key", value: "${KEY}" }],
    body: '{"input": "{{input}}", "phrase": "${PHRASE}", "price": "$${PRICE}"}',
    response: { actual_output: "answer" },
  };
  const folder = workspace(suiteFiles("", 1, { connector }));
  const { code, stdout, stderr } = await folder.run("run suite.yaml --output r.json", { ...secrets, BASE: bot.url });
  expect(code, stderr).toBe(0);
  const [request] = bot.requests;
  expect(request.headers["x-auth"]).toBe(`Token ${secrets.TOKEN}`);
  expect(request.query.get("key")).toBe(secrets.KEY);
  expect(request.json()).toEqual({ input: "question 1", phrase: secrets.PHRASE, price: "${PRICE}" });
  expect(stdout + stderr).not.toContain("canary");
  const files = readdirSync(folder.path, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const leaks = files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes("canary"));
  expect(leaks.map((file) => file.name)).toEqual([]);
});

test("a run paused by a wrong key goes on with the right one", async () => {
  const bot = await endpoint((request) =>
    request.headers.authorization === "Bearer right-key" ? { answer: "ok" } : new Response("who?", { status: 401 }),
  );
  const headers = [{ name: "Authorization", value: "Bearer ${KEY}" }];
  const folder = workspace(
    suiteFiles("", 40, { connector: { url: bot.url, headers, response: { actual_output: "answer" } } }),
  );
  const paused = await folder.run("run suite.yaml --output r.json", { KEY: "wrong-key" });
  expect(paused.code).toBe(3);
  expect(paused.stdout).toContain("401");
  expect(folder.json("r.json").run.status).toBe("paused");
  const resumed = await folder.run("resume --suite suite.yaml --output r.json", { KEY: "right-key" });
  expect(folder.json("r.json").run.counts, resumed.stdout).toMatchObject({ passed: 40, errored: 0 });
});

test("a folder of test definitions runs with the evaluators that its cases name", async () => {
  const bot = await endpoint(() => ({ answer: "About 71% of it, ok" }));
  const folder = await workspaceOnServer({
    ...suiteFiles(bot.url, 0, { dataset: { file: "tests" }, evaluators: ["checks/ok.json"] }),
    "checks/ok.json": { $schema: "evaluator.schema.json", id: "says_ok", type: "contains", config: { values: ["ok"] } },
    "tests/evaluators/share.json": { id: "share", type: "regex", extraction_regex: "(\\d+)%", config: {} },
    "tests/geo/water.json": {
      id: "water",
      prompt: "How much is water?",
      expected: { answer: "71" },
      evaluator_id: "share",
    },
    "tests/plain.json": { id: "plain", prompt: "Hello" },
  });
  const { code, stderr } = await folder.run("run suite.yaml --output r.json");
  expect(code, stderr).toBe(0);
  const scored = folder.json("r.json").results.map((result) => [result.case_id, Object.keys(result.scores)]);
  expect(scored).toEqual([
    ["water", ["says_ok", "share"]],
    ["plain", ["says_ok"]],
  ]);
});

test("documents are sent from the suite's folder, and from nowhere else", async () => {
  const bot = await endpoint();
  const form = { files: [{ name: "file", column: "receipt" }] };
  const folder = await workspaceOnServer({
    "private.txt": "private",
    "evals/suite.yaml": suiteFiles("", 0, { connector: { url: bot.url, form, response: { actual_output: "answer" } } })[
      "suite.yaml"
    ],
    "evals/cases.csv": "input,receipt\nTotal?,docs/may.txt",
    "evals/docs/may.txt": "total 12.50",
  });
  expect((await folder.run("run evals")).code).toBe(0);
  folder.write({ "evals/cases.csv": "input,receipt\nTotal?,../private.txt" });
  expect(await folder.run("run evals")).toMatchObject({ code: 2, stderr: expect.stringContaining("outside") });
  expect(bot.requests.map(({ body }) => body.includes("total 12.50"))).toEqual([true]);
});

test("what the server refuses is named by file and line, and nothing is sent", async () => {
  const bot = await endpoint();
  const folder = await workspaceOnServer({
    ...suiteFiles(bot.url, 1, { evaluators: ["bad.json"] }),
    "bad.json": '{\n"id": "x",\n"type": "regex",\n"extraction_regex": "(unclosed"\n}',
    "columns.yaml": `name: a\nconnector:\n  url: ${bot.url}\n  body: "{{question_text}}"\ndataset: cases.csv\nevaluators: [exact_match]`,
    "judge.yaml": `name: a\nconnector: { url: "${bot.url}" }\ndataset: cases.csv\nevaluators:\n  - exact_match\n  - bias`,
    "input.yaml": `name: a\nconnector: { url: "${bot.url}" }\ndataset: { cases: [{ Query: Hi }] }`,
    "path.yaml": `name: a\ndataset: cases.csv\nconnector:\n  url: ${bot.url}\n  response:\n    actual_output: a[`,
  });
  for (const [suite, message] of [
    ["suite.yaml", /bad\.json:4: extraction_regex: /],
    ["columns.yaml", /columns\.yaml:4: connector\.body: .*question_text.*input/],
    ["judge.yaml", /judge\.yaml:6: evaluators\[1\]: .*needs a judge/],
    ["input.yaml", /input\.yaml:2: connector\.body: It uses \{\{input\}\}.*Query/],
    ["unsaved", /neither a file nor a saved suite named "unsaved"/],
    ["path.yaml", /path\.yaml:6: connector\.response\.actual_output: /],
  ] as const) {
    expect(await folder.run(["run", suite])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  }
  expect(bot.requests).toEqual([]);
});

test.each([
  ["run missing.yaml", "no suite file missing.yaml"],
  ["run suite.yaml --output r.pdf", ".json, .csv, .xml"],
  ["run --output r.json suite.yaml", "before the options"],
  ["run suite.yaml --limit none", "whole number"],
  ["run suite.yaml --label commit", "NAME=VALUE"],
  ["run suite.yaml --url http://127.0.0.1:1", "PLUMBLINE_API_KEY"],
  ["resume", "no store in .plumbline"],
  ["serve --allow-network everything", "not an address range"],
  ["rnu", "Did you mean run"],
])("%s exits 2 with the fix, and makes no store", async (command, message) => {
  const folder = workspace(suiteFiles("http://127.0.0.1:1", 1));
  expect(await folder.run(command)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(existsSync(join(folder.path, ".plumbline"))).toBe(false);
});

test("a report never replaces the dataset", async () => {
  const folder = workspace(suiteFiles((await endpoint()).url, 1));
  expect((await folder.run("run suite.yaml --output ./cases.csv")).code).toBe(2);
  expect(folder.read("cases.csv")).toContain("q1,question 1");
});
