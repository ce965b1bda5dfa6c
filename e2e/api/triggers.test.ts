import { createHmac, randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { oneCaseSuite, runsOf, runWithStatus } from "../../src/testing/api/automation.ts";
import { resultsOf, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForFile, mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";

const TRIGGERS = "/projects/{project}/triggers";
const TRIGGER = "/projects/{project}/triggers/{trigger}";

const server = await serverForFile();
const endpoint = await mockForFile(() => ({ answer: "42" }));
const team = await server.newProject();

async function newTrigger(scheme, settings = {}) {
  const suite = await oneCaseSuite(team, `${endpoint.url}/?release={{release}}`);
  const trigger = await team.api.post(TRIGGERS, {
    params: team,
    body: { name: "Deploys", suite: suite.name, scheme, ...settings },
  });
  return {
    ...trigger,
    params: { project: team.project, trigger: trigger.id },
    runs: () => runsOf(team, suite.id),
    async deliver(headers, body?: string) {
      const response = await fetch(trigger.url, { method: "POST", headers, body });
      return { status: response.status, ...(await response.json()) };
    },
  };
}

function signed(secret: string, body: string, { id = `msg_${randomUUID()}`, at = Date.now() } = {}) {
  const signature = new Webhook(secret).sign(id, new Date(at), body);
  return { "webhook-id": id, "webhook-timestamp": String(Math.floor(at / 1000)), "webhook-signature": signature };
}

function fromGitHub(secret: string, body: string, event = "deployment_status") {
  const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  return { "x-hub-signature-256": signature, "x-github-event": event, "x-github-delivery": randomUUID() };
}

const bearer = (secret: string) => ({ authorization: `Bearer ${secret}` });

test("five simultaneous deliveries of one signed webhook start one run", async () => {
  const trigger = await newTrigger("standard");
  const body = '{ "labels": { "commit": "f04e", "by": "Zoë" } }';
  const headers = signed(trigger.secret, body);
  const replies = await Promise.all(Array.from({ length: 5 }, () => trigger.deliver(headers, body)));
  const [run, ...others] = await trigger.runs();
  expect(others).toEqual([]);
  expect(replies).toEqual(Array(5).fill({ status: 202, run_id: run.id }));
  expect(await runWithStatus(team, run.id, "completed")).toMatchObject({
    labels: { commit: "f04e", by: "Zoë" },
    started_by: { type: "trigger", name: "Deploys" },
  });
  expect(endpoint.requests).toHaveLength(1);
  expect(await team.api.get(TRIGGER, trigger)).toMatchObject({ last_run_id: run.id });
});

test("a forged, altered, stale or unsigned delivery starts nothing", async () => {
  const [trigger, other] = await Promise.all([newTrigger("standard"), newTrigger("standard")]);
  const attempts = [
    signed(other.secret, "{}"),
    signed(trigger.secret, '{"labels":{}}'),
    { ...signed(trigger.secret, "{}"), "webhook-id": "msg_other" },
    signed(trigger.secret, "{}", { at: Date.now() - 6 * 60_000 }),
    signed(trigger.secret, "{}", { at: Date.now() + 10 * 60_000 }),
    bearer(trigger.secret),
    {},
  ];
  for (const headers of attempts) {
    expect(await trigger.deliver(headers, "{}")).toMatchObject({ status: 401, code: "invalid_signature" });
  }
  expect(await trigger.runs()).toEqual([]);
});

test("a delivery that is retried after a restart returns its first run", async () => {
  const trigger = await newTrigger("standard");
  const first = await trigger.deliver(signed(trigger.secret, "{}", { id: "msg_1" }), "{}");
  await server.restart();
  expect(await trigger.deliver(signed(trigger.secret, "{}", { id: "msg_1" }), "{}")).toEqual(first);
  await trigger.deliver(signed(trigger.secret, "{}", { id: "msg_2" }), "{}");
  expect(await trigger.runs()).toHaveLength(2);
});

test("GitHub's ping and a wrong signature start nothing, and a redelivery starts no second run, whatever its id", async () => {
  const trigger = await newTrigger("github");
  expect(await trigger.deliver(fromGitHub(trigger.secret, "{}", "ping"), "{}")).toEqual({ status: 202, run_id: null });
  expect((await trigger.deliver(fromGitHub("guess", "{}"), "{}")).status).toBe(401);
  expect(await trigger.runs()).toEqual([]);

  const form = String(new URLSearchParams({ payload: '{"action":"created","labels":{"env":"preview 7"}}' }));
  const headers = fromGitHub(trigger.secret, form);
  const { run_id } = await trigger.deliver(headers, form);
  await trigger.deliver(headers, form);
  expect(await trigger.deliver(fromGitHub(trigger.secret, form), form)).toEqual({ status: 202, run_id });
  expect(await trigger.runs()).toMatchObject([{ id: run_id, labels: { env: "preview 7" } }]);
});

test("a bare request with the token starts a run each time, unless it repeats an Idempotency-Key", async () => {
  const trigger = await newTrigger("token");
  expect((await trigger.deliver(bearer(team.apiKey))).status).toBe(401);
  const keyed = { ...bearer(trigger.secret), "idempotency-key": "build-7" };
  for (const headers of [bearer(trigger.secret), bearer(trigger.secret), keyed, keyed]) await trigger.deliver(headers);
  expect(await trigger.runs()).toHaveLength(3);
});

test("a payload sets labels and declared variables, and nothing else", async () => {
  const trigger = await newTrigger("token", { variables: ["release"], labels: { source: "deploy" } });
  const payload = {
    labels: { build: 57, source: "mine" },
    variables: { release: "canary", input: "x" },
    suite: "other",
    repeats: 9,
  };
  const reply = await trigger.deliver(bearer(trigger.secret), JSON.stringify(payload));
  expect(reply.ignored_variables).toEqual(["input"]);
  const run = await runWithStatus(team, reply.run_id, "completed");
  expect(run).toMatchObject({ suite: { id: trigger.suite_id }, repeats: 1, labels: { build: "57", source: "deploy" } });
  expect(run.variables).toEqual({ release: "canary" });
  expect(endpoint.requests.filter(({ query }) => query.get("release") === "canary")).toHaveLength(1);
});

test("a payload picks a preview deployment's host, and secrets follow only within secret_origins", async () => {
  const [preview, stranger] = await Promise.all([mockForTest(() => ({ answer: "ok" })), mockForTest(() => ({}))]);
  const connector = {
    url: "{{base}}/chat",
    headers: [{ name: "X-Key", value: "a secret value", secret: true }],
    secret_origins: [preview.url],
    response: { actual_output: "answer" },
  };
  const suite = await saveSuite(team, { connector, cases: 1 });
  const trigger = await newTrigger("token", { suite: suite.id, variables: ["base"] });
  const errorAt = async (base) => {
    const { run_id } = await trigger.deliver(bearer(trigger.secret), JSON.stringify({ variables: { base } }));
    return (await resultsOf(team, await untilStopped(team, { id: run_id })))[0].error;
  };
  expect(await errorAt(preview.url)).toBeNull();
  expect(preview.requests[0].headers["x-key"]).toBe("a secret value");
  expect(await errorAt(stranger.url)).toMatchObject({ code: "secret_origin_not_allowed" });
  expect(stranger.requests).toEqual([]);
});

test("a payload that cannot be read is refused with its place", async () => {
  const trigger = await newTrigger("token");
  const refusal = async (body) => (await trigger.deliver(bearer(trigger.secret), body)).detail;
  expect(await refusal("{labels")).toContain("not valid JSON");
  expect(await refusal('{"labels":{"build":{"id":1}}}')).toContain("labels.build");
  expect(await refusal(JSON.stringify({ labels: { note: "x".repeat(501) } }))).toContain("labels.note");
  expect(await trigger.runs()).toEqual([]);
});

test("a replaced secret, a trigger switched off and a deleted one start nothing", async () => {
  const trigger = await newTrigger("token");
  const { secret } = await team.api.post(`${TRIGGER}/rotate-secret`, trigger);
  expect((await trigger.deliver(bearer(trigger.secret))).status).toBe(401);
  const edited = await team.api.patch(TRIGGER, { ...trigger, body: { enabled: false } });
  expect(JSON.stringify([edited, await team.api.get(TRIGGERS, trigger), server.logs()])).not.toContain(secret);
  expect(await trigger.deliver(bearer(secret))).toMatchObject({ status: 409, code: "trigger_disabled" });
  await team.api.delete(TRIGGER, trigger);
  expect((await trigger.deliver(bearer(secret))).status).toBe(404);
  expect(await trigger.runs()).toEqual([]);
});

test("another project can neither reach a trigger nor aim one at this project's suite", async () => {
  const trigger = await newTrigger("token");
  const { api, project } = await server.newProject();
  const params = { project, trigger: trigger.id };
  const missing = { problem: { status: 404 } };
  await expect(api.post(`${TRIGGER}/rotate-secret`, { params })).rejects.toMatchObject(missing);
  await expect(api.post(TRIGGERS, { params, body: { name: "x", suite: trigger.suite_id } })).rejects.toMatchObject(
    missing,
  );
});
