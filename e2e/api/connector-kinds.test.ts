import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { CONNECTOR_KINDS } from "../../src/core/contracts/constants.ts";
import { activeConnector, tryConnector } from "../../src/testing/api/connectors.ts";
import { resultsOf, runSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { SYSTEMS } from "../../src/testing/kinds/index.ts";
import type { HeardTurn, StartSystem } from "../../src/testing/kinds/system.ts";
import { serverForFile } from "../../src/testing/lifetimes.ts";

// What every kind of connector promises, whatever its protocol.

const server = await serverForFile();
const tenant = await server.newProject();

const chats = (count: number) =>
  Array.from({ length: count }, (_, n) => ({ id: `c${n}`, turns: [1, 2, 3].map((turn) => `c${n}.${turn}`) }));

async function start(kind: string, misbehave: (turn: HeardTurn, times: number) => unknown = () => undefined) {
  const heard: HeardTurn[] = [];
  const behave = async (turn: HeardTurn) => {
    heard.push(turn);
    const times = heard.filter(({ input }) => input === turn.input).length;
    const said = heard.filter(({ conversation }) => conversation === turn.conversation).map(({ input }) => input);
    return (await misbehave(turn, times)) ?? { answer: `ok after ${[...new Set(said)].join(" ")}` };
  };
  const system = await (SYSTEMS[kind] as StartSystem)(behave);
  onTestFinished(system.close);
  return { connector: { response: {}, ...system.connector }, heard };
}

/** The system answers with all that it heard in the conversation, so half of one shows. */
async function expectWholeChats(run, count: number) {
  const outputs = (await resultsOf(tenant, run)).map((result) => [result.actual_output, result.transcript.length]);
  expect(outputs).toEqual(chats(count).map(({ turns }) => [`ok after ${turns.join(" ")}`, 6]));
}

describe.each(CONNECTOR_KINDS)("a connector of kind %s", (kind) => {
  test("is tested, with what crossed the wire", async () => {
    const result = await tryConnector(tenant, (await start(kind)).connector, { input: "héllo" });

    expect(result).toMatchObject({ ok: true, error: null, answer: { actual_output: "ok after héllo" } });
    expect(JSON.stringify(result.exchanges)).toContain("after");
  });

  test("keeps a conversation going in the Playground", async () => {
    const { id } = await activeConnector(tenant, (await start(kind)).connector);
    const say = (body) =>
      tenant.api.post("/projects/{project}/connectors/{connector}/playground", {
        params: { project: tenant.project, connector: id },
        body,
      });

    const { conversation } = await say({ input: "one" });

    expect((await say({ input: "two", conversation })).answer.actual_output).toBe("ok after one two");
  });

  test("gives each result a conversation of its own, within the concurrency", async () => {
    let [open, mostOpen] = [0, 0];
    const { connector, heard } = await start(kind, async () => {
      mostOpen = Math.max(mostOpen, ++open);
      await sleep(5);
      open -= 1;
    });

    await expectWholeChats(await runSuite(tenant, { cases: chats(20), concurrency: 7, connector }), 20);

    expect(heard).toHaveLength(60);
    expect(mostOpen).toBeLessThanOrEqual(7);
  });

  test("never scores its protocol's own error", async () => {
    const { connector } = await start(kind, ({ input }) => (input === "q1" ? { error: "ok, but it broke" } : null));

    const run = await runSuite(tenant, { cases: 3, connector });

    expect(run.counts).toMatchObject({ passed: 2, errored: 1 });
    expect((await resultsOf(tenant, run))[1]).toMatchObject({
      actual_output: null,
      error: { message: expect.stringContaining("it broke") },
    });
  });

  test("scores only whole conversations when a connection is lost, and gives up on one that always is", async () => {
    const { connector } = await start(kind, ({ input }, times) =>
      (input === "c0.2" && times === 1) || input === "lost.2" ? "disconnect" : null,
    );

    await expectWholeChats(await runSuite(tenant, { cases: chats(2), connector }), 2);

    const hopeless = await runSuite(tenant, { cases: [{ turns: ["lost.1", "lost.2"] }], connector });
    expect(await resultsOf(tenant, hopeless)).toMatchObject([{ status: "errored", actual_output: null, scores: {} }]);
  });

  test("waits out a refusal, using no retry", async () => {
    const { connector } = await start(kind, ({ input }, times) =>
      input === "c0.1" && times === 1 ? "too_many_calls" : null,
    );

    await expectWholeChats(await runSuite(tenant, { cases: chats(1), connector: { ...connector, max_retries: 0 } }), 1);
  });

  test("sends its secret, and masks it when it comes back", async () => {
    const { connector, heard } = await start(kind, ({ authorization }) => ({ answer: `ok ${authorization}` }));
    const headers = [{ name: "Authorization", value: "Bearer a-secret-of-the-team", secret: true }];

    const run = await runSuite(tenant, { cases: 1, connector: { ...connector, headers } });

    const params = { project: tenant.project, run: run.id, result: "0" };
    const result = await tenant.api.get("/projects/{project}/runs/{run}/results/{result}", { params });
    expect([heard[0].authorization, result.status]).toEqual(["Bearer a-secret-of-the-team", "passed"]);
    expect(JSON.stringify(result)).not.toContain("a-secret-of-the-team");
  });
});

test("every kind finishes whole conversations after a crash, and none gets past the address guard", async () => {
  const hang = ({ input }, times) => (input === "c0.2" && times === 1 ? new Promise(() => {}) : null);
  const systems = await Promise.all(CONNECTOR_KINDS.map((kind) => start(kind, hang)));
  const runs = await Promise.all(systems.map(({ connector }) => startSuite(tenant, { cases: chats(2), connector })));
  const allHang = () => systems.every(({ heard }) => heard.some(({ input }) => input === "c0.2"));
  await expect.poll(allHang, { timeout: 20_000 }).toBe(true);

  await server.restart();
  for (const run of runs) await expectWholeChats(await untilStopped(tenant, run), 2);

  await server.restart({ allowNetwork: [] });
  for (const { connector, heard } of systems) {
    heard.length = 0;
    expect([(await tryConnector(tenant, connector)).error.code, heard]).toEqual(["address_not_allowed", []]);
  }
});
