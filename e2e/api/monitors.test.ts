import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { exchangeOf, sendSpans } from "../../src/testing/api/traces.ts";
import { judgeForFile, mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";

const MONITORS = "/projects/{project}/monitors";
const POLITE = { id: "polite", type: "contains", config: { values: ["please"] } };
const JUDGED = { id: "judged", type: "custom", eval_prompt: "Score from 0 to 1: {response}" };

const server = await serverForFile();
const judge = await judgeForFile(() => '{"reason":"Fine.","score":1}');
const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 200 });
const many = (length, answer, more) => Array.from({ length }, () => exchangeOf("Hello", answer, more));

async function newProject() {
  const { api, project, apiKey } = await server.newProject();
  const params = { project };
  const receiver = await mockForTest();
  await api.post("/projects/{project}/webhooks", { params, body: { url: receiver.url, events: ["monitor.alert"] } });
  await api.post("/projects/{project}/judges", {
    params,
    body: { name: "Judge", ...judge.definition(), max_retries: 0 },
  });
  return {
    api,
    params,
    send: (spans) => sendSpans(server, apiKey, spans),
    alerts: () => receiver.requests.map(({ json }) => json().data.alert.kind),
    receiver,
    traces: async (query) => (await api.get("/projects/{project}/traces", { params, query })).items,
    async watch(settings) {
      const body = { name: "Watch", evaluators: [POLITE], settle_seconds: 1, ...settings };
      const own = { project, monitor: (await api.post(MONITORS, { params, body })).id };
      return {
        id: own.monitor,
        read: () => api.get(`${MONITORS}/{monitor}`, { params: own }),
        change: (body) => api.patch(`${MONITORS}/{monitor}`, { params: own, body }),
        backfill: () => api.post(`${MONITORS}/{monitor}/backfill`, { params: own }),
      };
    },
  };
}

test("a trace that matches is scored once, after it has settled, also across a crash", async () => {
  const project = await newProject();
  await project.send(many(1, "From before, please"));
  const monitor = await project.watch({ evaluators: [POLITE, JUDGED], judge: "Judge", filter: { name: "chat" } });
  const parent = "1".repeat(16);
  const step = exchangeOf("Hello", "A draft", { parent });
  const ofRun = exchangeOf("Hello", "Of a run", { trace: `706c756d${"1".repeat(24)}` });
  await project.send([step, ofRun, ...many(2, "Yes please"), ...many(1, "Other", { name: "search" })]);
  await eventually(monitor.read).toMatchObject({ counts: { passed: 2, failed: 0 } });

  await project.send([exchangeOf("Hello", "No", { trace: step.trace, id: parent })]);
  await server.restart();
  await eventually(monitor.read).toMatchObject({ counts: { passed: 2, failed: 1 } });
  await project.send([{ trace: step.trace, parent }, ...many(1, "Last, please")]);
  await eventually(monitor.read).toMatchObject({ counts: { passed: 3, failed: 1 }, today: { judge_calls: 4 } });
  expect(judge.requests).toHaveLength(4);

  const { api, params } = project;
  const [failed] = await project.traces({ monitor: monitor.id, score_status: "failed" });
  expect(
    await api.get("/projects/{project}/traces/{trace}", { params: { ...params, trace: failed.id } }),
  ).toMatchObject({
    actual_output: "No",
    monitors: [{ monitor_id: monitor.id, status: "failed", scores: { polite: { value: 0 }, judged: { value: 1 } } }],
  });
  expect((await api.get("/projects/{project}/trace-chart", { params })).total).toMatchObject({ passed: 3, failed: 1 });

  await monitor.backfill();
  await eventually(monitor.read).toMatchObject({ counts: { passed: 4, failed: 1 }, backfilling: false });
  expect(judge.requests).toHaveLength(5);
});

test("a sample is a share of the traces, and the daily cap is never passed", async () => {
  const project = await newProject();
  const sampled = await project.watch({ sample_rate: 0.25 });
  const capped = await project.watch({ evaluators: [JUDGED], judge: "Judge", daily_judge_calls: 7 });
  await project.send(many(400, "Yes please"));
  await eventually(capped.read).toMatchObject({ counts: { passed: 7 }, today: { judge_calls: 7, over_cap: 393 } });
  expect(judge.requests).toHaveLength(7);
  await eventually(async () => (await sampled.read()).counts.passed).toBeGreaterThan(55);
  await capped.backfill();
  await sleep(1_500);
  await capped.change({ daily_judge_calls: 9 });
  await eventually(capped.read).toMatchObject({ counts: { passed: 9 }, backfilling: true });
  expect(judge.requests).toHaveLength(9);
  expect((await sampled.read()).counts.passed).toBeLessThan(145);
});

test("a drop, and then silence, each send one alert", async () => {
  const project = await newProject();
  const monitor = await project.watch();
  await project.send(many(100, "Yes please"));
  await eventually(monitor.read).toMatchObject({ counts: { passed: 100 }, alerts: [] });
  await project.send(many(60, "No"));
  await eventually(monitor.read).toMatchObject({ counts: { failed: 60 } });
  await monitor.change({ silence_minutes: 0.02 });
  await eventually(project.alerts).toEqual(["score_drop", "no_traces"]);
  expect(project.receiver.requests[0].json()).toMatchObject({
    type: "monitor.alert",
    data: {
      url: expect.stringContaining(monitor.id),
      alert: { message: expect.stringMatching(/^0%.*100% of the 100/) },
    },
  });
});

test("a judge's fault is no score: it alerts, and a backfill scores those traces later", async () => {
  const project = await newProject();
  const monitor = await project.watch({ evaluators: [JUDGED], judge: "Judge" });
  const usual = judge.respond;
  judge.respond = () => ({ status: 500 });
  await project.send(many(5, "Yes"));
  await eventually(project.alerts).toEqual(["cannot_score"]);
  expect(await monitor.read()).toMatchObject({ counts: { errored: 5, failed: 0 }, problem: { code: "cannot_score" } });
  judge.respond = usual;
  await monitor.backfill();
  await eventually(monitor.read).toMatchObject({ counts: { errored: 0, passed: 5 } });
});

test("a paused monitor scores nothing, and one that could score nothing is refused", async () => {
  const project = await newProject();
  const monitor = await project.watch();
  await monitor.change({ enabled: false });
  await project.send(many(3, "No"));
  await monitor.change({ enabled: true });
  await project.send(many(1, "Yes please"));
  await eventually(monitor.read).toMatchObject({ counts: { passed: 1, failed: 0 } });
  await expect(project.watch({ evaluators: ["exact_match"] })).rejects.toThrow("expected_output");
  await expect(project.watch({ evaluators: [JUDGED] })).rejects.toThrow("needs a judge");
});

test("a saved http evaluator scores traces with its secret at its present address, and one written into the monitor is refused", async () => {
  const project = await newProject();
  const scorer = await mockForTest(({ headers }) => ({
    score: Number(headers.authorization === "Bearer key-5f1d9c7e"),
  }));
  const headers = [{ name: "Authorization", value: "Bearer key-5f1d9c7e" }];
  const body = { id: "ours", type: "http", config: { url: scorer.url, headers } };
  await expect(project.watch({ evaluators: [body] })).rejects.toThrow("Save an http evaluator first");
  await project.api.post("/projects/{project}/evaluators", { params: project.params, body });
  const monitor = await project.watch({ evaluators: ["ours"] });
  await project.send(many(2, "Yes"));
  await eventually(monitor.read).toMatchObject({ counts: { passed: 2 } });

  const moved = await mockForTest(() => ({ score: 0 }));
  await project.api.put("/projects/{project}/evaluators/{evaluator}", {
    params: { ...project.params, evaluator: "ours" },
    body: { ...body, config: { url: moved.url, headers } },
  });
  await project.send(many(1, "Yes"));
  await eventually(monitor.read).toMatchObject({ counts: { passed: 2, failed: 1 } });
  expect(scorer.requests).toHaveLength(2);
});
