// What the manual of 0.1.0 told people to type. It is never brought up to date: see "Two promises" in docs/contributing.md.
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { workspace } from "../../src/testing/cli/cli.ts";
import { judgeForFile, mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";

const OPTIONS = {
  "": "--data --url --project",
  run: "--output --baseline --label --case --tag --limit",
  resume: "--output --suite",
  retry: "--output --suite",
  rescore: "--output --baseline --label",
  compare: "--output",
  approve: "--output --no-extra-attempts",
  quick:
    "--question --dataset --column --request --question-at --variable --answer-path --format --evaluator --judge --name --output",
  init: "",
  import: "--request",
  calibrate: "--evaluator --output --label-column --answer-column",
  serve: "--port --host --public-url --trust-proxy --allow-network --open-signup --demo",
  backup: "--no-key",
  restore: "",
  "operator setup-link": "",
  "operator sign-in-link": "",
  "operator reset-password": "",
  "operator organizations": "",
  "operator quotas": "--set",
  "operator rotate-key": "",
};

const ANSWER = "A label costs 4.90 euros, and a refund takes 5 working days. You have 30 days.";
const replyOf = (answer) => ({ answer, sources: [{ text: "A page" }], tools: ["search"], plan: "Basic" });

const server = await sharedServer();
const bot = await mockForFile(() => replyOf(ANSWER));
const judge = await judgeForFile(() => "Score: 5");
const words = (text) => text.split(" ").filter(Boolean);

test("every command takes its options", () => {
  for (const [path, options] of Object.entries(OPTIONS)) {
    const command = words(path).reduce((at, name) => at.commands.find((each) => each.name() === name), createProgram());
    expect
      .soft(
        command.options.map(({ long }) => long),
        path,
      )
      .toEqual(expect.arrayContaining(words(options)));
  }
});

test("a suite file passes against its baseline file, until a case breaks", async () => {
  const [suite, baseline] = ["suite.yaml", "baseline.json"].map((name) => resolve("e2e/upgrades/documented", name));
  const environment = {
    PLUMBLINE_URL: server.url,
    PLUMBLINE_API_KEY: (await server.newProject()).apiKey,
    BOT_URL: bot.url,
    BOT_TOKEN: "a made-up token",
    JUDGE_URL: judge.definition().base_url,
    JUDGE_KEY: judge.definition().api_key,
  };
  const folder = workspace();
  const reports = ["r.json", "r.csv", "r.xml", "r.md", "r.html"];
  const run = () =>
    folder.run(["run", suite, "--baseline", baseline, "--label", "commit=f04e", "--output", ...reports], environment);

  expect(await run()).toMatchObject({ code: 0 });
  expect(folder.json("r.json")).toMatchObject({
    run: { counts: { passed: 3, failed: 1 }, labels: { commit: "f04e" } },
    verdict: { outcome: "pass" },
    results: { length: 4 },
  });
  expect(judge.requests[0].prompt).toMatch(/Reply as Score: \{\{number\}\}$/);

  bot.respond = () => replyOf(ANSWER.replace("4.90", "5.90"));
  expect(await run()).toMatchObject({ code: 1 });
  expect(folder.json("r.json").verdict.codes).toContain("confirmed");
  expect(await folder.run(["compare", baseline, "latest", "--output", "c.json"], environment)).toMatchObject({
    code: 0,
  });
  expect(folder.json("c.json")).toMatchObject({ broke: 1, fixed: 0, direction: "no_clear_change" });
});

test("the API's calls succeed, and give the fields that were shown", async () => {
  const { apiKey, project } = await server.newProject();
  // As curl does, it sends a file as a form unless told otherwise.
  async function call(request, body?, key = apiKey) {
    const [method, path] = words(request);
    const isFile = typeof body === "string";
    const type = isFile ? "application/x-www-form-urlencoded" : "application/json";
    const reply = await fetch(new URL(path, `${server.url}/api/v1/projects/${project}/`), {
      method,
      headers: { authorization: `Bearer ${key}`, "content-type": type },
      body: isFile ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    expect(reply.ok, `${request}: ${text}`).toBe(true);
    return reply.headers.get("content-type")?.startsWith("application/json") ? JSON.parse(text) : text;
  }
  const finished = (id) => call(`GET runs/${id}?wait_ms=20000`);

  expect((await call("GET /api/v1/me")).organizations[0].projects[0].id).toBe(project);
  const csv = "id,input,expected_output,tags\nreturn-label,What does a return label cost?,4.90 euros,returns\n";
  await call("POST datasets/preview", csv);
  await call("PUT datasets?name=support", csv);
  expect((await call("GET datasets/support/cases?search=label&tag=returns")).items).toHaveLength(1);
  await call("PATCH datasets/support/cases", { update: [{ id: "return-label", values: { expected_output: "5.90" } }] });
  await call("POST datasets/support/documents?name=terms.txt", "Terms");
  expect(await call("GET datasets/support/export?format=jsonl&version=1")).toContain("4.90 euros");

  await call("POST datasets", { name: "smoke", cases: [{ input: "How many days does a refund take?" }] });
  await call("POST suites", {
    name: "smoke",
    connector: { url: bot.url, body: '{"message": "{{input}}"}', response: { actual_output: "answer" } },
    dataset: { id: "smoke" },
    evaluators: [{ id: "right", type: "contains", config: { values: ["5 working days"] } }],
  });
  expect(await call("POST run-forecasts", { suite: "smoke" })).toMatchObject({ endpoint_calls: 1, judge_calls: 0 });
  const run = await finished((await call("POST runs", { suite: "smoke" })).id);
  expect(run).toMatchObject({ status: "completed", counts: { passed: 1 }, verdict: { codes: ["gate_met"] } });
  const [result] = (await call(`GET runs/${run.id}/results`)).items;
  expect(result).toMatchObject({ input: expect.any(String), status: "passed", actual_output: ANSWER });
  await call(`PUT runs/${run.id}/results/${result.id}/reviews/right`, { status: "passed" });
  const reads = ["rows", `results/${result.id}`, "report?format=html", `case-history?case_id=${result.case_id}`];
  for (const path of [...reads, "approval-forecast"]) await call(`GET runs/${run.id}/${path}`);
  const baseline = await call("POST baselines", { run: run.id, extra_attempts: false });
  const imported = await call("POST baselines/import", JSON.stringify(await call(`GET baselines/${baseline.id}/file`)));
  const next = await finished((await call("POST runs", { suite: "smoke", baseline: imported.id })).id);
  const comparison = await call("POST comparisons", { base: run.id, candidate: next.id });
  expect((await call(`GET comparisons/${comparison.id}/cases?group=broke`)).items).toEqual([]);
  for (const path of [`comparisons/${comparison.id}/report?format=md`, "overview", "/api/v1/metrics"])
    await call(`GET ${path}`);
  await finished((await call(`POST runs/${next.id}/rescore`, {})).id);
  await call(`DELETE baselines/${baseline.id}`);
  await call("DELETE judge-cache");

  const webhook = await call("POST webhooks", { url: bot.url });
  expect(webhook.events.toSorted()).toEqual(["run.completed", "run.paused", "verdict.failed"]);
  const delivery = await call(`POST webhooks/${webhook.id}/test`);
  for (const path of [`deliveries/${delivery.id}/resend`, "rotate-secret"])
    await call(`POST webhooks/${webhook.id}/${path}`);
  const trigger = await call("POST triggers", { name: "CD", suite: "smoke", scheme: "token", variables: ["release"] });
  const sent = { labels: { commit: "f04e" }, variables: { release: "canary" } };
  expect(await finished((await call(`POST ${trigger.url}`, sent, trigger.secret)).run_id)).toMatchObject(sent);
  const schedule = await call("POST schedules", { suite: "smoke", cron: "0 2 * * 1-5", timezone: "Europe/Paris" });
  expect(schedule).toMatchObject({ last_turn: null, next_run_at: expect.any(String) });
  await call("DELETE suites/smoke");
});
