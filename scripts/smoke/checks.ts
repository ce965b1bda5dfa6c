import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { JsonObject } from "../../src/core/json.ts";
import { type Bench, runTrial } from "./trial.ts";

/** Gives what it measured, or throws. */
export type Check = [title: string, check: () => Promise<string>];

const casesUpTo = (count: number): JsonObject[] =>
  Array.from({ length: count }, (_, index) => ({ input: `q${index}` }));

export function serverChecks(url: string, { api, project }: Pick<Bench, "api" | "project">): Check[] {
  return [
    ["The server and its database answer", async () => `version ${(await api.get("/health", {})).version}`],
    ["The web app is served", () => expectStatus(`${url}/`, 200)],
    ["A stranger is refused", () => expectStatus(`${url}/api/v1/projects/${project}/runs`, 401)],
    [
      "A dataset is stored and read back",
      async () => {
        const body = { name: "stored", cases: [{ input: `at ${Date.now()}` }] };
        const { id } = await api.put("/projects/{project}/datasets", { params: { project }, body });
        const { items } = await api.get("/projects/{project}/datasets/{dataset}/cases", {
          params: { project, dataset: id },
        });
        assert.equal(items[0]?.input, body.cases[0]?.input);
        return "1 case";
      },
    ],
  ];
}

/** Each meets a limit that Cloudflare has and one machine does not. */
export function engineChecks(bench: Bench, slowSeconds: number): Check[] {
  return [
    ["Twelve slow calls are open together, and reads do not wait behind them", () => openTogether(bench, slowSeconds)],
    ["The queue admits 3,000 cases, each asked once", () => manyCases(bench)],
    ["A conversation of 40 turns meets no limit on chained calls", () => longChain(bench)],
    [`A body that trickles in for ${slowSeconds} s survives unwatched`, () => slowCall(bench, slowSeconds, "drip")],
    [`A call that is silent for ${slowSeconds} s survives unwatched`, () => slowCall(bench, slowSeconds, "silent")],
  ];
}

async function expectStatus(url: string, expected: number): Promise<string> {
  const { status } = await fetch(url);
  assert.equal(status, expected, `HTTP ${status}, not ${expected}`);
  return `HTTP ${status}`;
}

async function openTogether(bench: Bench, slowSeconds: number): Promise<string> {
  const ms = Math.min(slowSeconds, 20) * 1000;
  let readMs = 0;
  async function meanwhile(): Promise<void> {
    await sleep(ms / 2);
    const start = performance.now();
    await bench.api.get("/projects/{project}/suites", { params: { project: bench.project } });
    readMs = Math.round(performance.now() - start);
  }
  const { peak } = await runTrial(bench, {
    name: "together",
    cases: casesUpTo(12),
    concurrency: 12,
    query: `ms=${ms}`,
    meanwhile,
  });
  assert.equal(peak, 12, `only ${peak} were open at once`);
  return `12 open, a read took ${readMs} ms`;
}

async function manyCases(bench: Bench): Promise<string> {
  const { calls, seconds } = await runTrial(bench, {
    name: "many",
    cases: casesUpTo(3_000),
    concurrency: 50,
    query: "ms=0",
  });
  assert.equal(calls, 3_000, `${calls} calls`);
  return `${Math.round(calls / seconds)} cases a second`;
}

async function longChain(bench: Bench): Promise<string> {
  const turns = casesUpTo(40).map(({ input }) => String(input));
  const { calls } = await runTrial(bench, { name: "chain", cases: [{ turns }], concurrency: 1, query: "ms=0" });
  assert.equal(calls, 40, `${calls} calls`);
  return "40 calls";
}

async function slowCall(bench: Bench, seconds: number, manner: "drip" | "silent"): Promise<string> {
  // Asking about the run would keep its object awake, which is what this must do without.
  const meanwhile = (): Promise<void> => sleep(seconds * 1000);
  const query = `ms=${seconds * 1000}&${manner}`;
  const trial = await runTrial(bench, { name: manner, cases: casesUpTo(1), concurrency: 1, query, meanwhile });
  assert.equal(trial.calls, 1, `it was sent ${trial.calls} times`);
  return `answered after ${Math.round(trial.seconds)} s`;
}
