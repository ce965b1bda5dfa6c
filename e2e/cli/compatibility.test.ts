import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { parse as parseToml } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { sendUntilScored } from "../../scripts/release-store/fill-traces.ts";
import { makeReleaseStore } from "../../scripts/release-store/make.ts";
import {
  MANIFEST_FILE,
  RELEASES_FOLDER,
  type ReleaseManifest,
  STORE_FILE,
  startReleaseEndpoint,
} from "../../scripts/release-store/release.ts";
import { replyTo } from "../../scripts/release-store/replies.ts";
import { createClient } from "../../src/client/client.ts";
import { cookieOf, postAuth } from "../../src/testing/api/accounts.ts";
import { resultsOf, untilStopped } from "../../src/testing/api/runs.ts";
import { workspace } from "../../src/testing/cli/cli.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { startTestServer } from "../../src/testing/server/server.ts";

const released = existsSync(RELEASES_FOLDER) ? readdirSync(RELEASES_FOLDER) : [];

// It reads every record twice, in every format.
test("a store of this build reads back, and goes on working", { timeout: 300_000 }, async () => {
  const { path } = workspace();
  await makeReleaseStore(path);
  await expectWorking(path);
});

test.each(released)("a store of version %s reads back, and goes on working", (version) =>
  expectWorking(join(RELEASES_FOLDER, version)),
);

/** A migration takes the defaults of 0.1.0 out of its suites. */
function withTodaysGate(path: string, reply: unknown) {
  if (!path.includes("/suites")) return reply;
  const gate = ({ confirm_attempts: _, ...rest }) => ({ ...rest, fail_on_inconclusive: true });
  return JSON.parse(JSON.stringify(reply), (key, value) =>
    key === "gate" && value.confirm_attempts === 10 ? gate(value) : value,
  );
}

/** A run's export has gained columns at its end, after the scores. */
function withoutLaterColumns(csv: string): string {
  const table = parse(csv, { bom: true });
  if (table[0][0] !== "result_id") return csv;
  const width = table[0].findLastIndex((name) => name.endsWith(".reason")) + 1;
  const kept = table.map((row) => row.slice(0, width));
  return stringify(kept, { record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });
}

async function expectWorking(release: string) {
  const manifest: ReleaseManifest = JSON.parse(readFileSync(join(release, MANIFEST_FILE), "utf8"));
  const folder = workspace();
  expect(await folder.run(["restore", join(release, STORE_FILE)])).toMatchObject({ code: 0 });
  // Cloudflare has a namespace for each of these, which every later deployment must account for.
  const classes = readdirSync(join(folder.path, ".plumbline/state/do")).map((name) => name.replace("plumbline-", ""));
  expect(Object.keys(parseToml(readFileSync("wrangler.toml", "utf8")).exports)).toEqual(
    expect.arrayContaining(classes),
  );
  const endpoint = await startReleaseEndpoint();
  onTestFinished(endpoint.close);
  const server = await startTestServer({ dataDir: join(folder.path, ".plumbline") });
  onTestFinished(server.stop);

  const cookie = cookieOf(await postAuth(server, "/sign-in/email", manifest.owner));
  for (const [path, expected] of Object.entries(manifest.replies)) {
    const reply = await replyTo(server.url, path, cookie, release.endsWith("0.1.0") ? withoutLaterColumns : undefined);
    // A later version may add fields, and may take none away.
    expect.soft({ reply }, path).toMatchObject({ reply: withTodaysGate(path, expected) });
  }

  const { project, paused_run, trigger } = manifest;
  const tenant = { api: createClient({ baseUrl: server.url, apiKey: manifest.api_key }), project };
  const passes = { status: "completed", counts: { passed: 20 }, verdict: { outcome: "pass", baseline: {} } };
  await tenant.api.post("/projects/{project}/runs/{run}/resume", { params: { project, run: paused_run } });
  expect(await untilStopped(tenant, { id: paused_run })).toMatchObject(passes);
  const hook = createClient({ baseUrl: server.url, apiKey: trigger.secret });
  const { run_id } = await hook.post("/hooks/{trigger}", { params: { trigger: trigger.id } });
  const judged = await untilStopped(tenant, { id: String(run_id) });
  expect(judged).toMatchObject(passes);
  expect(judged.verdict.checks).toMatchObject({ watched: 20 * (judged.evaluators.length + 1), new: 0 });

  const { baseline_file, monitor } = manifest;
  if (!baseline_file || !monitor) return;
  const params = { project };
  const { id } = await tenant.api.post("/projects/{project}/baselines/import", {
    params,
    upload: new Blob([baseline_file]),
  });
  const body = { suite: judged.suite.id, baseline: id };
  const againstFile = await untilStopped(tenant, await tenant.api.post("/projects/{project}/runs", { params, body }));
  expect(againstFile).toMatchObject({ ...passes, verdict: { outcome: "pass", baseline: { id }, checks: { new: 0 } } });
  const trace = await sendUntilScored(server, tenant, monitor.ingest_key, monitor.id);
  const scored = await tenant.api.get("/projects/{project}/traces/{trace}", { params: { project, trace } });
  expect(scored.monitors).toMatchObject([{ monitor_id: monitor.id, status: "passed" }]);
  expect(JSON.stringify(scored)).not.toContain("ada@example.com");
}

// The store is that of a 0.1.0 server, killed under four runs of six cases on this port. Its key is made up.
test("runs that 0.1.0 left in mid-call, mid-job, mid-conversation and mid-scoring complete, and repeat nothing", async () => {
  const { project, api_key } = JSON.parse(readFileSync("e2e/unfinished/0.1.0.json", "utf8"));
  const folder = workspace();
  expect(await folder.run(["restore", join(process.cwd(), "e2e/unfinished/0.1.0.tar.gz")])).toMatchObject({ code: 0 });
  const system = await startMock(({ path, json }) => {
    if (path.startsWith("/judge/")) return { choices: [{ finish_reason: "stop", message: { content: "10" } }] };
    if (path.startsWith("/jobs/")) return { status: "done", answer: "ok" };
    return { id: json().input, answer: "ok" };
  }, 28_462);
  onTestFinished(system.close);
  const server = await startTestServer({ dataDir: join(folder.path, ".plumbline") });
  onTestFinished(server.stop);
  const tenant = { api: createClient({ baseUrl: server.url, apiKey: api_key }), project };

  const { items } = await tenant.api.get("/projects/{project}/runs", { params: { project } });
  const runs = await Promise.all(items.map((run) => untilStopped(tenant, run)));

  expect(runs.map(({ status, counts }) => [status, counts.passed])).toEqual(new Array(4).fill(["completed", 6]));
  const callsTo = (path) => system.requests.filter((request) => request.path === path).length;
  expect(["/plain", "/jobs", "/chat", "/judged", "/judge/chat/completions"].map(callsTo)).toEqual([5, 3, 14, 0, 3]);
  const [chat] = await resultsOf(
    tenant,
    runs.find(({ suite }) => suite.name === "chat"),
  );
  expect(chat.transcript.map(({ content }) => content).join()).toBe("q0.1,ok q0.1,q0.2,ok q0.2,q0.3,ok");
});
