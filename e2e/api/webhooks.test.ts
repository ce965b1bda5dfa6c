import { Webhook } from "standardwebhooks";
import { beforeEach, expect, test } from "vitest";
import { eventually, oneCaseSuite, runWithStatus } from "../../src/testing/api/automation.ts";
import { mockForFile, mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";
import type { Mock, MockHandler } from "../../src/testing/mocks/mock-server.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

const WEBHOOKS = "/projects/{project}/webhooks";
const WEBHOOK = "/projects/{project}/webhooks/{webhook}";
const status = (code: number, headers = {}) => new Response(null, { status: code, headers });
const hang = () => undefined;
let team: TestProject;
let receiver: Mock;
let receive: MockHandler;

const server = await serverForFile();
const endpoint = await mockForFile(({ path }) =>
  path === "/spent" ? status(429, { "retry-after": "80000" }) : { answer: path === "/wrong" ? "41" : "42" },
);
beforeEach(async () => {
  receive = () => status(204);
  [team, receiver] = await Promise.all([
    server.newProject(),
    mockForTest((request, response) => receive(request, response)),
  ]);
});

async function newWebhook(settings = {}, path = "/hook") {
  const webhook = await team.api.post(WEBHOOKS, { params: team, body: { url: receiver.url + path, ...settings } });
  const params = { project: team.project, webhook: webhook.id };
  const deliveries = async () => (await team.api.get(`${WEBHOOK}/deliveries`, { params })).items;
  const shows = (expected) =>
    eventually(async () => {
      const listed = await deliveries();
      expect(listed).toMatchObject(expected);
      return listed;
    });
  return { ...webhook, params, deliveries, shows, test: () => team.api.post(`${WEBHOOK}/test`, { params }) };
}

async function run(path: string, name?: string) {
  const suite = await oneCaseSuite(team, endpoint.url + path, name);
  return team.api.post("/projects/{project}/runs", { params: team, body: { suite: suite.id } });
}

test.each([
  ["after the receiver refused it", () => status(503)],
  ["while it was on its way", hang],
])("a webhook verifies and arrives although the server was killed %s", async (_, before) => {
  receive = before;
  const webhook = await newWebhook({ events: ["run.completed"] });
  const { id } = await run("/");
  await eventually(() => expect(receiver.requests).not.toEqual([]));
  await server.restart();
  receive = () => status(204);
  await webhook.shows([{ status: "delivered" }]);

  const { body, headers } = receiver.requests.at(-1);
  expect(new Webhook(webhook.secret).verify(body, headers)).toMatchObject({
    type: "run.completed",
    data: { url: `${server.url}/projects/${team.project}/runs/${id}`, run: { id, verdict: { outcome: "pass" } } },
  });
  expect(new Set(receiver.requests.map((request) => request.headers["webhook-id"])).size).toBe(1);
});

test("each webhook gets the events that it asked for, once", async () => {
  const [all, failures, off] = await Promise.all([
    newWebhook(),
    newWebhook({ events: ["verdict.failed"] }),
    newWebhook({ enabled: false }),
  ]);
  await runWithStatus(team, (await run("/")).id, "completed");
  await runWithStatus(team, (await run("/spent")).id, "paused");
  const failed = await run("/wrong");
  const delivered = await all.shows(Array(4).fill({ status: "delivered" }));
  expect(delivered.map(({ event_type }) => event_type).sort()).toEqual([
    "run.completed",
    "run.completed",
    "run.paused",
    "verdict.failed",
  ]);
  await failures.shows([{ status: "delivered", payload: expect.stringContaining(failed.id) }]);
  expect(await off.deliveries()).toEqual([]);
  expect(receiver.requests).toHaveLength(5);
});

test("a Slack message tells the verdict, and a suite's name cannot mention anyone", async () => {
  const webhook = await newWebhook({ format: "slack", events: ["verdict.failed"] }, "/services/T0/canary");
  await run("/wrong", "Bot <!channel> & co");
  await webhook.shows([{ status: "delivered" }]);
  const [request] = receiver.requests;
  expect(request.path).toBe("/services/T0/canary");
  expect(request.json().text).toMatch(/\*Failed\* <http\S+\|Bot &lt;!channel&gt; &amp; co #1>\n.*0 passed, 1 failed/s);
  expect(JSON.stringify([webhook, await team.api.get(WEBHOOKS, webhook), server.logs()])).not.toContain("canary");
});

test("a receiver that hangs holds back no other", async () => {
  receive = ({ path }) => (path === "/slow" ? hang() : status(200));
  const [slow, quick] = [await newWebhook({}, "/slow"), await newWebhook()];
  await slow.test();
  await quick.test();
  await quick.shows([{ status: "delivered" }]);
  expect(await slow.deliveries()).toMatchObject([{ status: "pending", attempts: [] }]);
});

test("a failed delivery waits as long as the receiver asks, and can be sent again at once with a new secret", async () => {
  receive = () => status(429, { "retry-after": "3600" });
  const webhook = await newWebhook({ events: ["run.completed"] });
  await run("/");
  const [delivery] = await webhook.shows([{ status: "pending", attempts: [{ response_status: 429 }] }]);
  expect(Date.parse(delivery.next_attempt_at) - Date.parse(delivery.attempts[0].at)).toBeGreaterThanOrEqual(3_600_000);

  receive = () => status(200);
  const { secret } = await team.api.post(`${WEBHOOK}/rotate-secret`, webhook);
  await team.api.post(`${WEBHOOK}/deliveries/{delivery}/resend`, {
    params: { ...webhook.params, delivery: delivery.id },
  });
  await webhook.shows([
    { status: "delivered", next_attempt_at: null, attempts: [{}, { response_status: 200, error: null }] },
  ]);
  const { body, headers } = receiver.requests[1];
  expect(new Webhook(secret).verify(body, headers)).toEqual(JSON.parse(delivery.payload));
  expect(() => new Webhook(webhook.secret).verify(body, headers)).toThrow();
});

test("a redirect is not followed, and 410 switches the webhook off", async () => {
  const webhook = await newWebhook();
  const failedWith = (code) => ({ status: "failed", attempts: [{ error: { code } }] });
  receive = () => status(307, { location: "/elsewhere" });
  await webhook.test();
  await webhook.shows([failedWith("webhook_redirected")]);
  receive = () => status(410);
  await webhook.test();
  await webhook.shows([failedWith("webhook_gone"), {}]);
  expect(receiver.requests.map(({ path }) => path)).toEqual(["/hook", "/hook"]);
  await expect(webhook.test()).rejects.toMatchObject({ problem: { code: "webhook_disabled" } });
});

test("an address's path and query are masked, and sending the masked address back keeps it", async () => {
  const webhook = await newWebhook({}, "/hook?token=canary");
  expect(webhook.url).toBe(`${receiver.url}/…`);
  await team.api.patch(WEBHOOK, { ...webhook, body: { name: "Renamed", url: webhook.url } });
  await webhook.test();
  await webhook.shows([{ status: "delivered", event_type: "webhook.test" }]);
  expect(receiver.requests[0].url).toBe("/hook?token=canary");
});

test("deliveries page newest first, and only for their own project", async () => {
  const webhook = await newWebhook();
  const sent = [await webhook.test(), await webhook.test(), await webhook.test()].map(({ id }) => id);
  const page = (cursor?) => team.api.get(`${WEBHOOK}/deliveries`, { ...webhook, query: { limit: 2, cursor } });
  const first = await page();
  const second = await page(first.next_cursor);
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(sent.toReversed());
  expect(second.next_cursor).toBeNull();
  const stranger = await server.newProject();
  const params = { project: stranger.project, webhook: webhook.id };
  await expect(stranger.api.get(`${WEBHOOK}/deliveries`, { params })).rejects.toMatchObject({
    problem: { status: 404 },
  });
});

test("an address that the server may not call is neither saved nor contacted", async () => {
  const webhook = await newWebhook();
  await server.restart({ allowNetwork: [] });
  await expect(newWebhook()).rejects.toMatchObject({ problem: { code: "address_not_allowed" } });
  await webhook.test();
  await webhook.shows([{ status: "failed", attempts: [{ error: { code: "address_not_allowed" } }] }]);
  expect(receiver.requests).toEqual([]);
});
