import { expect, test } from "vitest";
import { workspace } from "../../src/testing/cli/cli.ts";
import { judgeForFile, serverForFile } from "../../src/testing/lifetimes.ts";

// This server may call nothing on loopback, as a hosted one may call nothing in a team's network.
const server = await serverForFile({ allowNetwork: [] });
const judge = await judgeForFile(() => '{"reason":"Fine.","correct":true,"score":1}');

const RELAYS = "/projects/{project}/relays";

async function startRelay({ apiKey }, ...allow) {
  const relay = workspace().start(["relay", "--url", server.url, "--name", "office", "--allow", ...allow], {
    PLUMBLINE_API_KEY: apiKey,
  });
  await relay.printed(/is connected to/);
  return relay;
}

const testJudge = ({ api, project }, more) =>
  api.post("/projects/{project}/judges/test", {
    params: { project },
    body: { definition: { ...judge.definition(), ...more } },
  });

test("a relay calls a judge for its own project alone, until it is deleted", async () => {
  const [ours, theirs] = [await server.newProject(), await server.newProject()];
  const params = { project: ours.project };
  const relay = await startRelay(ours, judge.url);
  expect((await ours.api.get(RELAYS, { params })).items).toMatchObject([
    { name: "office", connected: true, allow: [new URL(judge.url).origin] },
  ]);
  expect(await testJudge(ours, { relay: "office" })).toMatchObject({ ok: true });
  judge.requests.length = 0;
  expect((await testJudge(ours, {})).error.code).toBe("address_not_allowed");
  expect((await testJudge(theirs, { relay: "office" })).error.code).toBe("relay_offline");
  expect(judge.requests).toEqual([]);

  await ours.api.delete(`${RELAYS}/{relay}`, { params: { ...params, relay: "office" } });
  expect(await relay.ended).toMatchObject({ code: 2, stderr: expect.stringContaining("deleted") });
});
