// Whether imported tests pass and fail as promptfoo itself says, and send the same requests. Exits 1 if any does not.
// Arguments: a folder in which `npm install promptfoo` was run, the number of tests (200), and a seed (1).
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { canonicalJson } from "../src/core/json.ts";
import { PACKAGE_FILES } from "../src/host/package-files.ts";
import { startMock } from "../src/testing/mocks/mock-server.ts";
import { startTestServer } from "../src/testing/server/server.ts";
import { generate } from "./promptfoo/generate.ts";

const [peer, count = "200", seed = "1"] = process.argv.slice(2);
if (!peer) throw new Error("Name a folder in which promptfoo is installed.");
const PROMPTFOO = resolve(peer, "node_modules/promptfoo");
const SUITES = { bot: "suite.yaml", chat: "suite-2.yaml" };

const folder = mkdtempSync(join(tmpdir(), "plumbline-promptfoo-"));
const read = (path: string) => JSON.parse(readFileSync(resolve(folder, path), "utf8"));
const bot = await startMock(({ path, body }) => {
  const text = answers[Number(/#(\d+)/.exec(body)?.[1])];
  if (path === "/bot") return { data: { reply: [{ text }] } };
  const choices = [{ index: 0, message: { role: "assistant", content: text }, finish_reason: "stop" }];
  return { model: "gpt-4o", choices, usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 } };
});
const { files, answers } = await generate(Number(count), Number(seed), bot.url);
for (const [name, content] of Object.entries(files)) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

/** Failed tests make both tools exit with a code, so their reports are what counts. */
function run(script: string, args: string, variables: object): Promise<string> {
  const options = {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ...variables },
    timeout: 400_000,
    maxBuffer: 1e8,
  };
  return new Promise((done) =>
    execFile(process.execPath, [script, ...args.split(" ")], options, (_, out, err) => done(out + err)),
  );
}
const takeRequests = (): Set<string> =>
  new Set(bot.requests.splice(0).map((each) => `${each.path} ${canonicalJson(each.json())}`));

const server = await startTestServer();
try {
  const offline = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"].map((name) => [
    `PROMPTFOO_DISABLE_${name}`,
    "1",
  ]);
  const args = "eval --no-cache --no-table --no-progress-bar --output theirs.json";
  console.log((await run(join(PROMPTFOO, "dist/src/entrypoint.js"), args, Object.fromEntries(offline))).slice(-500));
  const theirRequests = takeRequests();

  const { api, project, apiKey } = await server.newProject();
  const prices = [{ model: "gpt-4o", input_per_million: 2.5, output_per_million: 10 }];
  await api.put("/projects/{project}/prices", { params: { project }, body: { prices } });
  const plumbline = (line: string): Promise<string> =>
    run(join(PACKAGE_FILES.root, "bin/plumbline.js"), line, { PLUMBLINE_URL: server.url, PLUMBLINE_API_KEY: apiKey });
  console.log(await plumbline("import promptfooconfig.yaml --output imported"));
  const ours = new Map<string, { status: string; scores: object }>();
  for (const [label, suite] of Object.entries(SUITES)) {
    const printed = await plumbline(`run imported/${suite} --output ${label}.json`);
    if (!printed.includes("passed")) console.log(printed);
    for (const result of read(`${label}.json`).results) ours.set(`${label} ${result.case_id}`, result);
  }
  const ourRequests = takeRequests();

  const seen = new Map<string, number>();
  const tally: Record<string, { passed: number; failed: number; errored: number; differ: number }> = {};
  const theirs = read("theirs.json").results.results.sort(
    (one: { testIdx: number }, other: { testIdx: number }) => one.testIdx - other.testIdx,
  );
  let differences = Math.abs(ours.size - theirs.length);
  for (const { provider, testCase, success, failureReason, error } of theirs) {
    const key = `${provider.label} ${testCase.description}`;
    const number = (seen.get(key) ?? 0) + 1;
    seen.set(key, number);
    const result = ours.get(number > 1 ? `${key} (${number})` : key);
    const status = success ? "passed" : failureReason === 2 ? "errored" : "failed";
    const [{ type }] = testCase.assert.filter(
      ({ value }: Record<string, unknown>, index: number) => index > 0 || value !== "東京",
    );
    const base = type.replace("not-", "");
    const row = tally[base] ?? { passed: 0, failed: 0, errored: 0, differ: 0 };
    tally[base] = row;
    row[status] += 1;
    if (result?.status === status) continue;
    row.differ += 1;
    differences += 1;
    const answer = answers[Number(testCase.description.slice(1))];
    console.log(
      JSON.stringify({ key, status, error: error?.slice(0, 200), answer, test: testCase, ours: result?.scores }),
    );
  }
  const unmatched = [...ourRequests, ...theirRequests].filter(
    (each) => !ourRequests.has(each) || !theirRequests.has(each),
  );
  for (const request of unmatched.slice(0, 10))
    console.log(`Only ${ourRequests.has(request) ? "we" : "they"} sent ${request}`);
  console.table(tally);
  const { version } = read(join(PROMPTFOO, "package.json"));
  console.log(
    `promptfoo ${version}, ${count} tests: ${differences} of ${theirs.length} results and ${unmatched.length} requests differ.`,
  );
  process.exitCode = differences + unmatched.length > 0 ? 1 : 0;
} finally {
  await Promise.all([server.stop(), bot.close()]);
  rmSync(folder, { recursive: true, force: true });
}
