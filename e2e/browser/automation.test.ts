import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { oneCaseSuite, runWithStatus } from "../../src/testing/api/automation.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { chooseFromMenu, openSettings, press, shownOnce } from "../../src/testing/browser/settings.ts";
import { type Mock, startMock } from "../../src/testing/mocks/mock-server.ts";

let endpoint: Mock;
beforeAll(async () => {
  endpoint = await startMock(() => ({ answer: "41" }));
});
afterAll(() => endpoint.close());

const tenantOf = ({ owner, project }) => ({ api: owner.api, project });

test("a trigger's secret starts a run, until the trigger is switched off", async ({ page, team }) => {
  await oneCaseSuite(tenantOf(team), endpoint.url, "support-bot");
  await openSettings(page, team, "triggers");
  await press(page, "New trigger");
  await page.getByLabel("Name").fill("After each deploy");
  await page.getByLabel("Suite").selectOption("support-bot");
  await press(page, "Add label");
  await page.getByLabel("Label 1 name").fill("source");
  await page.getByLabel("Label 1 value").fill("deploy");
  await checkScreen(page, "settings-trigger-sheet");
  await press(page, "Create trigger");
  const [url, secret] = [await shownOnce(page, "URL"), await shownOnce(page, "Secret")];
  await checkScreen(page, "settings-trigger-shown");
  await press(page, "Done");

  const deliver = () => fetch(url, { method: "POST", headers: { authorization: `Bearer ${secret}` } });
  const { run_id } = await (await deliver()).json();
  expect((await runWithStatus(tenantOf(team), run_id, "completed")).labels).toEqual({ source: "deploy" });
  await page.reload();
  await page.locator(`a[href$="${run_id}"]`).waitFor();
  await checkScreen(page, "settings-triggers");
  await page.getByRole("switch").click();
  await expect.poll(async () => (await deliver()).status, { timeout: 10_000 }).toBe(409);
});

test("a schedule is written without cron, and unsaved edits are not lost unasked", async ({ page, team }) => {
  await oneCaseSuite(tenantOf(team), endpoint.url, "support-bot");
  await openSettings(page, team, "schedules");
  await press(page, "New schedule");
  await page.getByLabel("Suite").selectOption("support-bot");
  await page.getByLabel("Repeat").selectOption("Monday to Friday");
  await page.getByLabel("Time zone").selectOption("Europe/Paris");
  await page.getByLabel("At", { exact: true }).fill("06:30");
  await checkScreen(page, "settings-schedule-sheet");
  await page.keyboard.press("Escape");
  await press(page, "Keep editing");
  await press(page, "Save schedule");
  await page.getByText("Weekdays at 06:30 · Europe/Paris").waitFor();
  await checkScreen(page, "settings-schedules");
  const saved = async () => (await team.owner.api.get("/projects/{project}/schedules", { params: team })).items;
  expect(await saved()).toMatchObject([{ name: "support-bot", cron: "30 6 * * 1-5", timezone: "Europe/Paris" }]);

  await chooseFromMenu(page, "support-bot", "Delete schedule");
  await press(page, "Delete schedule");
  await page.getByText("No schedules yet").waitFor();
  expect(await saved()).toEqual([]);
});

test("a webhook's failed delivery is shown, and verifies when it is sent again", async ({ page, team }) => {
  let status = 503;
  const receiver = await startMock(() => new Response(null, { status, headers: { "retry-after": "3600" } }));
  onTestFinished(receiver.close);
  const suite = await oneCaseSuite(tenantOf(team), endpoint.url, "support-bot");
  await openSettings(page, team, "webhooks");
  await press(page, "New webhook");
  await page.getByLabel("URL").fill(`${receiver.url}/hook`);
  await page.getByLabel("Name").fill("Release channel");
  await checkScreen(page, "settings-webhook-sheet");
  await press(page, "Save webhook");
  const secret = await shownOnce(page, "Secret");
  await press(page, "Done");
  await team.owner.api.post("/projects/{project}/runs", { params: team, body: { suite: suite.id } });
  await expect.poll(() => receiver.requests, { timeout: 30_000 }).toHaveLength(1);
  await page.reload();
  await checkScreen(page, "settings-webhooks");

  await chooseFromMenu(page, "Release channel", "Show deliveries");
  await page.getByRole("row").getByText("Retrying").click();
  status = 204;
  await press(page, "Send again");
  await page.getByRole("row").getByText("Delivered").waitFor();
  await checkScreen(page, "settings-delivery");
  const { body, headers } = receiver.requests[1];
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "verdict.failed" });
});
