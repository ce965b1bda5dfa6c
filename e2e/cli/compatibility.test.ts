import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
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
import { untilStopped } from "../../src/testing/api/runs.ts";
import { workspace } from "../../src/testing/cli/cli.ts";
import { startTestServer } from "../../src/testing/server/server.ts";

const released = existsSync(RELEASES_FOLDER) ? readdirSync(RELEASES_FOLDER) : [];

test("a store of this build reads back, and goes on working", async () => {
  const { path } = workspace();
  await makeReleaseStore(path);
  await expectWorking(path);
});

test.each(released)("a store of version %s reads back, and goes on working", (version) =>
  expectWorking(join(RELEASES_FOLDER, version)),
);

async function expectWorking(release: string) {
  const manifest: ReleaseManifest = JSON.parse(readFileSync(join(release, MANIFEST_FILE), "utf8"));
  const folder = workspace();
  expect(await folder.run(["restore", join(release, STORE_FILE)])).toMatchObject({ code: 0 });
  const endpoint = await startReleaseEndpoint();
  onTestFinished(endpoint.close);
  const server = await startTestServer({ dataDir: join(folder.path, ".plumbline") });
  onTestFinished(server.stop);

  const cookie = cookieOf(await postAuth(server, "/sign-in/email", manifest.owner));
  for (const [path, expected] of Object.entries(manifest.replies)) {
    // A later version may add fields, and may take none away.
    expect.soft({ reply: await replyTo(server.url, path, cookie) }, path).toMatchObject({ reply: expected });
  }

  const { project, paused_run, trigger } = manifest;
  const tenant = { api: createClient({ baseUrl: server.url, apiKey: manifest.api_key }), project };
  const passes = { status: "completed", counts: { passed: 20 }, verdict: { outcome: "pass", baseline: {} } };
  await tenant.api.post("/projects/{project}/runs/{run}/resume", { params: { project, run: paused_run } });
  expect(await untilStopped(tenant, { id: paused_run })).toMatchObject(passes);
  const hook = createClient({ baseUrl: server.url, apiKey: trigger.secret });
  const { run_id } = await hook.post("/hooks/{trigger}", { params: { trigger: trigger.id } });
  expect(await untilStopped(tenant, { id: String(run_id) })).toMatchObject(passes);
}
