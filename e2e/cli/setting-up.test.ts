import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startAssistant } from "../../examples/assistant/server.ts";
import { endpoint, workspace, workspaceOnServer } from "../../src/testing/cli/cli.ts";

test("the starter suite passes against the demo assistant, and init overwrites nothing", async () => {
  const assistant = await startAssistant({ port: 0 });
  onTestFinished(assistant.close);
  const folder = workspace();
  expect((await folder.run("init evals")).code).toBe(0);
  const [schema = ""] = /(?<=\$schema=).*/.exec(folder.read("evals/suite.yaml")) ?? [];
  expect(existsSync(join(folder.path, "evals", schema))).toBe(true);
  const { code, stdout } = await folder.run("run evals/suite.yaml", { ASSISTANT_URL: assistant.url });
  expect(code, stdout).toBe(0);
  folder.write({ "evals/cases.csv": "mine" });
  expect((await folder.run("init evals")).code).toBe(2);
  expect(folder.read("evals/cases.csv")).toBe("mine");
});

test("import sends nothing, and prints a connector that a suite can run", async () => {
  const bot = await endpoint();
  const folder = await workspaceOnServer({
    "call.sh": `curl ${bot.url}/chat -H 'Authorization: Bearer abc12345' --json '{"q":"{{input}}"}'`,
  });
  const { connector } = JSON.parse((await folder.run("import call.sh")).stdout);
  expect(connector.headers).toContainEqual({ name: "Authorization", value: "Bearer abc12345", secret: true });
  expect(bot.requests).toEqual([]);
  folder.write({
    "suite.json": {
      name: "imported",
      connector,
      dataset: { cases: [{ input: "Hi", expected: "ok" }] },
      evaluators: ["exact_match"],
    },
  });
  await folder.run("run suite.json");
  expect(bot.requests.map((request) => request.json())).toEqual([{ q: "Hi" }]);
});

test("calibrate measures agreement with labels, and refuses a label that it cannot read", async () => {
  const folder = await workspaceOnServer({
    "suite.yaml":
      "name: labels\ndataset: labelled.csv\nevaluators: [{ id: says_ok, type: contains, config: { values: [ok] } }]",
    "labelled.csv": "id,input,Actual Output,Label\na,q,ok,Pass\nb,q,ok,TRUE\nc,q,no,fail\nd,q,ok,0\ne,q,ok,",
  });
  const { code, stdout, stderr } = await folder.run("calibrate suite.yaml --output c.json");
  expect(code, stderr).toBe(0);
  expect(stderr).toContain("1 case with no label");
  expect(stdout).toContain("Agreement: 75%");
  expect(folder.json("c.json").evaluators).toMatchObject([
    { evaluator: "says_ok", kappa: 0.5, disagreements: [{ case_id: "d" }] },
  ]);
  folder.write({ "labelled.csv": "id,input,actual_output,label\na,q,ok,perhaps" });
  expect(await folder.run("calibrate suite.yaml")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"perhaps"'),
  });
});

test("an imported promptfoo configuration runs, and what was not imported keeps its test from passing", async () => {
  const bot = await endpoint((request) => ({ data: { reply: `${request.json().message} takes 130 days, {{name}}.` } }));
  const config = {
    method: "POST",
    headers: { Authorization: "Bearer {{env.TOKEN}}" },
    body: { message: "{{prompt}}" },
    transformResponse: "json.data.reply",
  };
  const folder = await workspaceOnServer({
    "evals/promptfooconfig.yaml": {
      prompts: ["A {{thing}}"],
      providers: [{ id: bot.url, config }],
      defaultTest: { assert: [{ type: "not-is-refusal" }] },
      tests: [
        "file://tests/*.csv",
        { description: "code", vars: { thing: "x" }, assert: [{ type: "javascript", value: "process.exit(9)" }] },
        { description: "braces", vars: { thing: "x" }, assert: [{ type: "contains", value: "{{ '{{name}}' }}" }] },
      ],
    },
    "evals/tests/a.csv":
      "__description,thing,__expected\nloose,return,contains: 30 days\nstrict,label,starts-with: a\n",
  });
  const hint = await folder.run("import evals/promptfooconfig.yaml");
  expect([hint.code, hint.stderr]).toEqual([2, expect.stringContaining("--output")]);
  const imported = await folder.run("import evals/promptfooconfig.yaml --output ours");
  expect(imported.code, imported.stderr).toBe(0);
  expect(imported.stderr).toMatch(/promptfooconfig\.yaml:\d+: tests\[1\]\.assert\[0\]: This is code/);
  expect(bot.requests).toEqual([]);
  expect((await folder.run("import evals/promptfooconfig.yaml --output ours")).stderr).toContain("already exists");

  const { code, stderr } = await folder.run("run ours/suite.yaml --output r.json", { TOKEN: "token-0123456789" });
  expect(code, stderr).not.toBe(0);
  const statuses = Object.fromEntries(folder.json("r.json").results.map(({ case_id, status }) => [case_id, status]));
  expect(statuses).toEqual({ loose: "passed", strict: "failed", code: "errored", braces: "passed" });
  expect(bot.requests[0].headers.authorization).toBe("Bearer token-0123456789");
});
