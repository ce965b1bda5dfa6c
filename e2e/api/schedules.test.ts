import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { eventually, oneCaseSuite, runsOf, runWithStatus } from "../../src/testing/api/automation.ts";
import { mockForFile, serverForFile } from "../../src/testing/lifetimes.ts";

const SCHEDULES = "/projects/{project}/schedules";
const SCHEDULE = "/projects/{project}/schedules/{schedule}";
const NEW_YEAR = "0 0 1 1 *";
const held = Promise.withResolvers<void>();

const endpoint = await mockForFile(async ({ path }) => {
  if (path === "/held") await held.promise;
  return { answer: "42" };
});
const server = await serverForFile();
const team = await server.newProject();

/** Once a minute, starting in a moment. */
const inSeconds = (seconds: number) => `${new Date(Date.now() + seconds * 1000).getUTCSeconds()} * * * * *`;

async function newSchedule(path: string, settings = {}) {
  const suite = await oneCaseSuite(team, endpoint.url + path);
  const schedule = await team.api.post(SCHEDULES, {
    params: team,
    body: { suite: suite.id, cron: NEW_YEAR, ...settings },
  });
  const params = { project: team.project, schedule: schedule.id };
  const read = () => team.api.get(SCHEDULE, { params });
  const change = (body) => team.api.patch(SCHEDULE, { params, body });
  const turnAt = (time: string) =>
    eventually(async () => {
      const now = await read();
      expect(now.last_turn?.at >= time).toBe(true);
      return now;
    });
  const takeTurn = async () => {
    const time = new Date().toISOString();
    await change({ cron: inSeconds(2) });
    return turnAt(time);
  };
  return {
    ...schedule,
    dataset: suite.dataset.id,
    params,
    change,
    turnAt,
    takeTurn,
    runs: () => runsOf(team, suite.id),
  };
}

test("a schedule's next turn is in its time zone, and it has none while switched off", async () => {
  const schedule = await newSchedule("/", { timezone: "Asia/Tokyo" });
  expect(schedule.next_run_at).toMatch(/-12-31T15:00:00/);
  expect((await schedule.change({ enabled: false })).next_run_at).toBeNull();
  expect((await schedule.change({ enabled: true })).next_run_at).toBe(schedule.next_run_at);
  await expect(schedule.change({ cron: "nightly" })).rejects.toMatchObject({ problem: { code: "invalid_cron" } });
  await expect(schedule.change({ timezone: "Tokyo" })).rejects.toMatchObject({ problem: { code: "invalid_timezone" } });
});

test("a schedule skips a turn while its last run is open, and goes on once it has ended", async () => {
  const schedule = await newSchedule("/held", { name: "Nightly", labels: { kind: "nightly" } });
  const { last_run_id } = await schedule.takeTurn();
  expect(await schedule.takeTurn()).toMatchObject({
    last_run_id,
    last_turn: { outcome: "skipped", reason: { code: "last_run_open" } },
  });
  held.resolve();
  const run = await runWithStatus(team, last_run_id, "completed");
  expect(run).toMatchObject({ labels: { kind: "nightly" }, started_by: { type: "schedule", name: "Nightly" } });
  expect((await schedule.takeTurn()).last_turn.outcome).toBe("started");
  await team.api.delete(SCHEDULE, schedule);
  expect(await schedule.runs()).toHaveLength(2);
});

test("a turn that cannot start a run says why, and the schedule goes on", async () => {
  const schedule = await newSchedule("/");
  await team.api.delete("/projects/{project}/datasets/{dataset}", { params: { ...team, dataset: schedule.dataset } });
  const { last_turn, next_run_at } = await schedule.takeTurn();
  expect(last_turn).toMatchObject({ outcome: "failed", reason: { message: expect.stringContaining("dataset") } });
  expect(next_run_at > last_turn.at).toBe(true);
});

test("deleting a suite deletes its schedules", async () => {
  const schedule = await newSchedule("/");
  await team.api.delete("/projects/{project}/suites/{suite}", { params: { ...team, suite: schedule.suite_id } });
  await expect(team.api.get(SCHEDULE, schedule)).rejects.toMatchObject({ problem: { status: 404 } });
});

test("a turn that falls due while no server is running is taken once, when one starts", async () => {
  const schedule = await newSchedule("/");
  // A store opened by a command, and not by a server, leaves schedules alone.
  await server.restart({ bindings: { EMBEDDED_ID: "a-command" } });
  const { next_run_at } = await schedule.change({ cron: inSeconds(2) });
  await sleep(Date.parse(next_run_at) + 1000 - Date.now());
  expect(await schedule.runs()).toEqual([]);

  await server.restart();
  const { last_run_id } = await schedule.turnAt(next_run_at);
  await schedule.change({ enabled: false });
  await runWithStatus(team, last_run_id, "completed");
  expect(await schedule.runs()).toHaveLength(1);
});
