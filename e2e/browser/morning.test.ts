import { expect } from "vitest";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { openShop } from "./shop.ts";

test("an empty project says what to do next on every page", async ({ page, team }) => {
  for (const [path, shown] of [
    ["", "Get your first verdict"],
    ["runs", "No runs yet"],
    ["suites", "No suites yet"],
    ["compare", "Nothing to compare yet"],
    ["runs/new", "Add and activate a connector"],
  ]) {
    await page.goto(`/projects/${team.project}/${path}`);
    await page.getByText(shown).waitFor();
    await checkScreen(page, `empty-${path.replace("/", "-") || "home"}`);
  }
});

test("last night's verdict leads to what broke and why, one click at a time", async ({ page, team }) => {
  const shop = await openShop(team);
  await shop.approve(await shop.run({ build: "a1c9" }));
  await shop.run({ build: "b27d" });
  shop.release.refundDays = 14;
  await shop.run({ build: "f04e" });

  await page.goto("/");
  const suite = page.getByRole("region", { name: "Support answers" });
  await suite.getByText("Fail", { exact: true }).waitFor();
  await page.getByRole("row").filter({ hasText: "#1" }).getByText("Baseline").waitFor();
  await checkScreen(page, "home");
  await suite.getByRole("link", { name: "Open run #3" }).click();
  await page.getByRole("row").filter({ hasText: "refund-01" }).waitFor();
  await checkScreen(page, "run-regressed");
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByText("8 cases had a check that was watched until now").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("link", { name: "See the 8 cases that broke" }).click();

  const outcome = page.getByRole("region", { name: "Outcome" });
  await outcome.getByRole("heading", { name: "Worse" }).waitFor();
  expect(await outcome.textContent()).toMatch(/100% → 66\.7%.*−33\.3 points.*· 24 pairs.*build a1c9\s+f04e/);
  await page.getByRole("tab", { name: "Broke 8", selected: true }).waitFor();
  const broken = page.getByRole("row").filter({ hasText: "refund-03" });
  await broken.getByText("Confirmed").waitFor();
  await checkScreen(page, "compare");

  await broken.click();
  const drawer = page.getByRole("region", { name: "Case", exact: true });
  expect([await drawer.locator("del").textContent(), await drawer.locator("ins").textContent()]).toEqual(["30", "14"]);
  await drawer.getByRole("link", { name: /^Run #2.*Passed/ }).waitFor();
  await drawer.getByRole("article", { name: "Grounded" }).getByText("contradicted").waitFor();
  await checkScreen(page, "compare-case");
  const caseAddress = page.url();
  await drawer.getByRole("link", { name: "Open in run #3" }).click();
  await page.getByText("The policy gives 30 days.").first().waitFor();
  await page.getByRole("tab", { name: "Attempts 10" }).click();
  await checkScreen(page, "result-attempts");

  await page.goBack();
  await drawer.getByRole("button", { name: "Close" }).click();
  await page.getByRole("button", { name: "Swap the sides" }).click();
  await outcome.getByRole("heading", { name: "Better" }).waitFor();
  await page.getByRole("tab", { name: "By tag" }).click();
  await page.getByRole("tab", { name: "Still passing 16" }).click();
  await page.getByRole("button", { name: "warranty" }).click();
  await page.getByRole("row").filter({ hasText: "shipping-01" }).waitFor({ state: "detached" });
  await page.getByRole("row").filter({ hasText: "warranty-01" }).waitFor();
  await checkScreen(page, "compare-tags");
  await page.keyboard.press("/");
  await page.keyboard.type("Y-07");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => page.locator("[data-row]").allTextContents(), { timeout: 20_000 })
    .toEqual([expect.stringContaining("warranty-07")]);

  await page.keyboard.press("g");
  await page.keyboard.press("r");
  await page.getByRole("row").filter({ hasText: "#1" }).getByText("Baseline").waitFor();
  await checkScreen(page, "runs");
  const numbers = () =>
    page
      .locator("[data-row]")
      .allTextContents()
      .then((rows) => rows.map((row) => row.slice(0, 2)));
  await page.getByLabel("Verdict").selectOption("pass");
  await expect.poll(numbers).toEqual(["#2", "#1"]);
  await page.getByRole("searchbox").fill("no such label");
  await page.getByText("No runs match").waitFor();
  await page.getByRole("link", { name: "Suites" }).click();
  await page.getByRole("link", { name: /^Approved/ }).waitFor();
  await checkScreen(page, "suites");

  // The review of a case's last failing score stays in view, although the case then passes.
  await page.goto(caseAddress);
  await drawer.getByRole("article", { name: "Grounded" }).waitFor();
  const cards = await drawer.getByRole("article").all();
  for (const card of cards) {
    await card.getByRole("button", { name: "Pass", exact: true }).click();
    await card.getByRole("button", { name: "Mark as passed" }).click();
    await card.getByRole("button", { name: "Withdraw" }).waitFor();
  }
  await drawer.getByText("Reviewed in run #3").waitFor();
  expect(await drawer.getByRole("article").count()).toBe(cards.length);
});

test("the chosen theme outlasts a reload, and a phone reaches every page", async ({ page, team }) => {
  await page.goto(`/projects/${team.project}`);
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.reload();
  await page.getByRole("heading", { name: "Home" }).waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(13, 14, 17)");
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
  await checkScreen(page, "shortcuts");
  await page.keyboard.press("Escape");

  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole("button", { name: "Open the menu" }).click();
  await page.getByRole("dialog").getByRole("link", { name: "Runs" }).click();
  await page.getByText("No runs yet").waitFor();
  expect(await page.getByRole("dialog").count()).toBe(0);
});
