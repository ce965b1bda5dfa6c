import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { join, newEmail, postAuth } from "../../src/testing/api/accounts.ts";
import { furnishProject, startNeighbours } from "../../src/testing/api/furnished-project.ts";
import { operationsOf } from "../../src/testing/api/operations.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { chooseFromMenu, openSettings, press, shownOnce } from "../../src/testing/browser/settings.ts";
import { FAKE_JUDGE_KEY, startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";

const row = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });

test("a judge is tested before it is saved, and keeps its key through an edit", async ({ page, team }) => {
  const judge = await startFakeJudge(() => '{"reason":"Fine.","score":1}');
  onTestFinished(judge.close);
  await openSettings(page, team, "judges");
  await checkScreen(page, "settings-judges-empty");
  await press(page, "New judge");
  await page.getByLabel("Name").fill("Main judge");
  await page.getByLabel("Provider").selectOption("OpenAI-compatible");
  await page.getByLabel("Model", { exact: true }).fill("fake-model");
  await page.getByLabel("Base URL").fill(judge.definition().base_url);
  await page.getByLabel("API key").fill("a wrong key");
  await press(page, "Test");
  await page.getByText("The test failed").waitFor();
  await page.getByLabel("API key").fill(FAKE_JUDGE_KEY);
  await press(page, "Test");
  await page.getByText("The judge works").waitFor();
  await checkScreen(page, "settings-judge-sheet");
  await press(page, "Save judge");

  await row(page, "Works").getByText("Main judge").click();
  expect(await page.getByLabel("API key").inputValue()).toBe("");
  await page.getByText("Advanced").click();
  await page.getByLabel("Temperature").fill("0");
  await checkScreen(page, "settings-judge-advanced");
  await press(page, "Save judge");
  await press(page, "Test Main judge");
  await row(page, "Works").waitFor();
  await expect.poll(() => judge.requests.at(-1).body.temperature).toBe(0);
  await checkScreen(page, "settings-judges");

  await page.getByRole("link", { name: "Prices" }).click();
  await press(page, "fake-model");
  await page.getByLabel("Input price 1").fill("0.15");
  await page.getByLabel("Output price 1").fill("0.6");
  await press(page, "Save prices");
  await page.getByText("Prices saved").waitFor();
  await checkScreen(page, "settings-prices");
  expect((await team.owner.api.get("/projects/{project}/prices", { params: team })).prices).toEqual([
    { model: "fake-model", input_per_million: 0.15, output_per_million: 0.6 },
  ]);
});

test("a key is shown once, works until it is revoked, and is in the audit log", async ({ page, team, server }) => {
  await openSettings(page, team, "api-keys");
  await press(page, "New key");
  await page.getByLabel("Name").fill("Pull request checks");
  await checkScreen(page, "settings-new-key");
  await press(page, "Create key");
  const apiKey = await shownOnce(page, "API key");
  await checkScreen(page, "settings-key-shown");
  await press(page, "Done");
  const read = () => createClient({ baseUrl: server.url, apiKey }).get("/projects/{project}", { params: team });
  expect((await read()).id).toBe(team.project);
  expect(await page.content()).not.toContain(apiKey);
  await checkScreen(page, "settings-keys");

  await chooseFromMenu(page, "Pull request checks", "Revoke key");
  await press(page, "Revoke key");
  await row(page, "Revoked").waitFor();
  await expect(read()).rejects.toMatchObject({ problem: { code: "api_key_revoked" } });
  await page.getByRole("link", { name: "Audit log" }).click();
  await row(page, "API key revoked").waitFor();
  await checkScreen(page, "settings-audit-log");
});

test("an invited person joins, gets another role and is removed", async ({ page, team, newPage }) => {
  const email = newEmail();
  await openSettings(page, team, "members");
  await press(page, "Invite");
  await page.getByLabel("Email").fill(email);
  await press(page, "Create link");
  const link = await shownOnce(page, "Invitation link");
  await press(page, "Done");
  await row(page, email).waitFor();
  await checkScreen(page, "settings-members");

  const guest = await newPage();
  await guest.goto(link);
  await guest.getByLabel("Your name").fill("Guest Person");
  await guest.getByLabel("Password").fill("a long enough password");
  await guest.getByLabel("Password").press("Enter");
  await guest.waitForURL(`**/projects/${team.project}`);

  const members = async () =>
    (await team.owner.api.get("/organizations/{organization}/members", { params: team })).items;
  await page.reload();
  await page.getByLabel("Role of Guest Person").selectOption("Admin");
  await page.getByText("Role changed").waitFor();
  expect((await members()).find(({ user }) => user.email === email).role).toBe("admin");
  await chooseFromMenu(page, "Guest Person", "Remove member");
  await press(page, "Remove member");
  await page.getByText("Member removed").waitFor();
  expect(await members()).toHaveLength(1);
});

test("a viewer opens every page without a refusal, and can change nothing", async ({ server, newPage }) => {
  const neighbours = await startNeighbours();
  onTestFinished(() => void neighbours.close());
  const { owner, ids } = await furnishProject(server, neighbours);
  const page = await newPage(await join(server, owner, ids.organization, "viewer"));
  await openSettings(page, ids, "");
  const controls = {
    General: "Delete project",
    Judges: "New judge",
    Prices: "Add a model",
    "API keys": "New key",
    Triggers: "New trigger",
    Schedules: "New schedule",
    Webhooks: "New webhook",
    Organization: "Delete organization",
    Members: "Invite",
  };
  const open = (name) => page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name }).click();
  for (const [link, name] of Object.entries(controls)) {
    await open(link);
    expect(await page.getByRole("button", { name, exact: true }).isDisabled(), name).toBe(true);
  }
  await open("Audit log");
  await page.getByText("Only admins and owners can see this").waitFor();
  await open("Usage");
  await page.getByText("Calls today").first().waitFor();
  await checkScreen(page, "settings-usage");
});

test("a project is renamed, given a retention period and deleted, and then its organization", async ({
  page,
  team,
  allowedErrors,
}) => {
  // The second card may be saved before it has read the first one's change, and then sends again.
  allowedErrors.push(/412/);
  const { api } = team.owner;
  const other = await api.post("/organizations/{organization}/projects", { params: team, body: { name: "Other" } });
  await openSettings(page, team, "");
  await page.getByLabel("Name", { exact: true }).fill("Support assistant");
  await press(page, "Save name");
  await page.getByLabel("Days to keep runs").fill("30");
  await press(page, "Save retention");
  await press(page, "Delete old runs");
  await page.getByText("Retention saved").waitFor();
  await checkScreen(page, "settings-general");
  expect(await api.get("/projects/{project}", { params: team })).toMatchObject({
    name: "Support assistant",
    retention_days: 30,
  });

  await press(page, "Delete project");
  await page.getByLabel("Type the project's name").fill("Support assistant");
  await checkScreen(page, "settings-delete-project");
  await press(page, "Delete project");
  await page.waitForURL(`**/projects/${other.id}`);

  await openSettings(page, { project: other.id }, "organization");
  await checkScreen(page, "settings-organization");
  await press(page, "Delete organization");
  await page.getByLabel("Type the organization's name").fill("Team");
  await press(page, "Delete organization");
  await page.getByRole("button", { name: "Create project" }).waitFor();
  expect((await api.get("/me", {})).organizations).toEqual([]);
});

test("changing one's password takes the old one", async ({ page, team, server, allowedErrors }) => {
  const password = "another long password";
  allowedErrors.push(/40[01].*change-password/);
  await openSettings(page, team, "account");
  await page.getByLabel("Current password").fill("not the password");
  await page.getByLabel("New password").fill(password);
  await press(page, "Change password");
  await page.getByRole("alert").waitFor();
  await checkScreen(page, "settings-account");
  await page.getByLabel("Current password").fill(team.owner.password);
  await press(page, "Change password");
  await page.getByText("Password changed").waitFor();
  expect((await postAuth(server, "/sign-in/email", { email: team.owner.email, password })).status).toBe(200);
});

test("the API reference shows every route, and loads nothing from elsewhere", async ({ server, newPage }) => {
  const page = await newPage();
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/api/v1/docs");
  await page.locator(".opblock").first().waitFor();
  // Only the routes in view are drawn.
  const ids = await page.evaluate(async () => {
    const seen = new Set();
    for (let top = 0; top < document.body.scrollHeight; top += innerHeight) {
      scrollTo(0, top);
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      for (const { id } of document.querySelectorAll(".opblock")) seen.add(id);
    }
    return [...seen];
  });
  expect(ids).toHaveLength((await operationsOf(server)).length);
  await page.getByPlaceholder("Filter by tag").fill("triggers");
  await page.getByText("Change a trigger").click();
  const opened = page.locator(".opblock.is-open");
  await opened.getByRole("row", { name: /x-access.*admin/ }).waitFor();
  await opened.getByText("enabled", { exact: true }).first().waitFor();
  await checkScreen(page, "api-reference");
  expect([...origins]).toEqual([server.url]);
});
