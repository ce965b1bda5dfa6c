import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { newEmail, operatorOf, signUp } from "../../src/testing/api/accounts.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { startTestServer } from "../../src/testing/server/server.ts";

const PASSWORD = "a long enough password";

const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true }).waitFor();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function signIn(page: Page, email: string, password: string) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, "Sign in");
}

test("the first owner sets the server up, signs out and signs in again", async ({ newPage, allowedErrors }) => {
  const fresh = await startTestServer();
  onTestFinished(() => fresh.stop());
  const page = await newPage(undefined, fresh);
  await page.goto("/");
  await page.getByText("This server has no owner yet").waitFor();

  const link = await operatorOf(fresh).post("/operator/setup-links", {});
  await page.goto(link.url);
  await page.getByLabel("Your name").fill("First Owner");
  await page.getByLabel("Email").fill("owner@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await checkScreen(page, "setup");
  await press(page, "Create account");
  await page.getByLabel("Project").fill("Support assistant");
  await checkScreen(page, "new-project");
  await press(page, "Create project");
  await heading(page, "Home");
  const home = page.url();

  await press(page, "Account: First Owner");
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await heading(page, "Sign in");
  await page.goto(`${home}/runs?status=paused`);
  allowedErrors.push(/401.*sign-in\/email/);
  await signIn(page, "owner@example.com", "not the password");
  await page.getByRole("alert").waitFor();
  await checkScreen(page, "sign-in");
  await signIn(page, "owner@example.com", PASSWORD);
  await heading(page, "Runs");
  expect(page.url()).toBe(`${home}/runs?status=paused`);

  await page.goto(link.url);
  await heading(page, "This server is set up");
  await page.goto("/sign-up");
  await heading(page, "Sign-up is closed");
});

test("someone who signs up makes an organization, and switches between its projects", async ({ newPage }) => {
  const page = await newPage();
  await page.goto("/sign-up");
  await page.getByLabel("Your name").fill("New Person");
  await page.getByLabel("Email").fill(newEmail());
  await page.getByLabel("Password").fill(PASSWORD);
  await checkScreen(page, "sign-up");
  await press(page, "Create account");
  await page.getByLabel("Organization").fill("<b>Shop</b>");
  await page.getByLabel("Project").fill("Search");
  await press(page, "Create project");

  const switcher = page.getByRole("button", { name: "Switch project" });
  await switcher.click();
  await page.getByRole("menuitem", { name: "New project" }).click();
  await heading(page, "New project in <b>Shop</b>");
  await page.getByLabel("Project").fill("Checkout");
  await press(page, "Create project");
  await switcher.filter({ hasText: "Checkout" }).click();
  await checkScreen(page, "switcher");
  await page.getByRole("menuitemradio", { name: "Search" }).click();
  await switcher.filter({ hasText: "Search" }).waitFor();

  await page.goto("/");
  expect(await switcher.textContent()).toContain("Search");
});

test("an invitation makes an account with its role, once", async ({ team, newPage, allowedErrors }) => {
  const { url } = await team.owner.api.post("/organizations/{organization}/invitations", {
    params: team,
    body: { email: newEmail(), role: "viewer" },
  });
  const page = await newPage();
  await page.goto(url);
  await page.getByLabel("Your name").fill("Invited Person");
  await page.getByLabel("Password").fill(PASSWORD);
  await checkScreen(page, "invitation");
  await press(page, "Create account and join");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.getByRole("button", { name: "New run", disabled: true }).first().hover();
  expect(await page.getByRole("tooltip").textContent()).toContain("Your role is viewer");

  allowedErrors.push(/invitations\/preview/);
  await page.goto(url);
  await heading(page, "This invitation cannot be used");
});

test("someone with an account signs in from an invitation and accepts it", async ({ server, team, newPage }) => {
  const guest = await signUp(server);
  const { url } = await team.owner.api.post("/organizations/{organization}/invitations", {
    params: team,
    body: { email: guest.email },
  });
  const page = await newPage();
  await page.goto(url);
  await page.getByRole("link", { name: "Sign in" }).click();
  await heading(page, "Sign in");
  expect(new URL(page.url()).search).not.toContain("token");
  await signIn(page, guest.email, guest.password);
  await press(page, "Accept the invitation");
  await heading(page, "Home");
  expect(page.url()).toContain(team.project);
});

test("a reset link sets a new password", async ({ server, team, newPage }) => {
  const page = await newPage();
  await page.goto("/forgot-password");
  await page.getByText("This server sends no mail").waitFor();
  const link = await operatorOf(server).post("/operator/password-resets", { body: { email: team.owner.email } });
  await page.goto(link.url);
  await page.getByLabel("New password").fill(PASSWORD);
  await checkScreen(page, "reset-password");
  await press(page, "Set password");
  await heading(page, "Sign in");
  await signIn(page, team.owner.email, PASSWORD);
  await heading(page, "Home");
  expect(page.url()).toContain(team.project);
});
