import { expect, onTestFinished } from "vitest";
import { startAssistant } from "../../examples/assistant/server.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { workspace } from "../../src/testing/cli/cli.ts";

test("a relay is added, and a connector that signs in and signs is tested through it", async ({
  page,
  team,
  server,
}) => {
  const assistant = await startAssistant({ port: 0 });
  onTestFinished(assistant.close);
  const params = { project: team.project };
  await page.goto(`/projects/${team.project}/settings/relays`);
  await page.getByText("No relays yet").waitFor();
  await page.getByRole("button", { name: "New relay" }).first().click();
  await page.getByLabel("Name").fill("office");
  await page.getByLabel("Origins that it may call").fill(assistant.url);
  await page.getByRole("button", { name: "Create relay" }).click();
  const command = await page.getByRole("figure", { name: "Command" }).innerText();
  await checkScreen(page, "relay-command");
  await page.getByRole("button", { name: "Done" }).click();

  const body = { name: "Relay", role: "admin" };
  const { key } = await team.owner.api.post("/projects/{project}/api-keys", { params, body });
  expect(command).toContain(server.url);
  workspace().start(command.replaceAll("'", "").split(" ").slice(1), { PLUMBLINE_API_KEY: key });
  await page.getByText("Connected", { exact: true }).waitFor();
  await checkScreen(page, "relays");

  await page.goto(`/projects/${team.project}/connectors`);
  await page.getByRole("button", { name: "New connector" }).first().click();
  await page.getByLabel("Name", { exact: true }).fill("Shop");
  await page.getByLabel("URL", { exact: true }).fill(`${assistant.url}/threads/{{open.id}}`);
  await page.getByRole("button", { name: "Add header" }).click();
  await page.getByLabel("Header 1 name").fill("Authorization");
  await page.getByLabel("Header 1 value").fill("Bearer {{login.token}}");
  await page.getByLabel("Call it from").selectOption("office");
  await page.getByRole("textbox", { name: /^Body/ }).fill('{"message": "{{input}}"}');
  await page.getByText("Sign-in and thread steps").click();
  await page.getByRole("button", { name: "Add sign-in step" }).click();
  await page.getByLabel("Step URL").fill(`${assistant.url}/login`);
  await page.getByLabel("Step body").fill('{"password": "demo-password"}');
  await page.getByRole("button", { name: "Add opening step" }).click();
  await page.getByLabel("Step URL").last().fill(`${assistant.url}/threads`);
  await checkScreen(page, "connector-steps");
  await page.getByText("Request signing").click();
  await page.getByLabel("Sign each request").selectOption("hmac");
  await page.getByLabel("Signing secret").fill("demo-signing-key");
  await page.getByLabel("With the value").focus();
  await checkScreen(page, "connector-signing");
  await page.getByRole("button", { name: /^Test/ }).click();
  await page.getByRole("status").getByText("OK", { exact: true }).waitFor();
  await page.getByText("Rendered request").click();
  await page.getByRole("article", { name: "Sign-in step" }).getByText('{"token":"[secret]"}').waitFor();
  await page.getByRole("button", { name: "Save & configure output" }).click();

  const relays = () => team.owner.api.get("/projects/{project}/relays", { params });
  await expect.poll(relays).toMatchObject({ items: [{ used_by: [{ kind: "connector", name: "Shop" }] }] });
  const saved = await team.owner.api.get("/projects/{project}/connectors", { params });
  expect(JSON.stringify(saved)).not.toContain("demo-");

  await page.goto(`/projects/${team.project}/quick-eval`);
  await page.getByLabel("cURL command").fill(`${assistant.url}/chat`);
  await page.getByLabel("Call it from").selectOption("office");
  const tested = page.waitForResponse(/connectors\/test$/);
  await page.getByRole("button", { name: "Send a test" }).click();
  expect((await tested).request().postDataJSON().connector.relay).toBe("office");
  await checkScreen(page, "quick-relay");
});

test("logged answers are scored with no connector", async ({ page, team }) => {
  const body = { name: "Log", cases: [{ input: "Capital of Norway?", expected_output: "Oslo", said: "Oslo" }] };
  await team.owner.api.post("/projects/{project}/datasets", { params: { project: team.project }, body });
  await page.goto(`/projects/${team.project}/runs/new`);
  await page.getByLabel("Name", { exact: true }).fill("Last week");
  await page.getByLabel("Connector", { exact: true }).selectOption("None: score logged answers");
  await page.getByLabel("Source of actual_output").selectOption("Column said");
  await page.getByLabel("Exact match").check();
  await page.getByRole("button", { name: "Save and start run" }).click();
  await page.getByRole("heading", { name: "Pass", exact: true }).waitFor();
});
