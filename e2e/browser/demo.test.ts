import { expect, onTestFinished } from "vitest";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { serveDemo } from "../../src/testing/cli/demo.ts";

test("the link that the demo prints opens on a regression, one click from the cases that broke", async ({
  newPage,
}) => {
  const demo = await serveDemo();
  onTestFinished(demo.stop);
  const page = await newPage();
  await page.goto(demo.link);
  await page.getByRole("region", { name: "demo-support" }).getByText("Fail", { exact: true }).waitFor();
  await checkScreen(page, "demo-home");

  await page.getByRole("link", { name: "Compare with baseline" }).click();
  await page.getByRole("heading", { name: /cases broke, confirmed/ }).waitFor();
  expect(await page.locator("[data-row='0']").textContent()).toContain("pass → failConfirmed");
  await checkScreen(page, "demo-compare");

  // From a bad answer in production to a failing test, in three clicks.
  await page.getByRole("link", { name: "Traces" }).click();
  const bad = page.getByRole("row", { name: /Do you rent bikes.*Failed/ }).first();
  await bad.waitFor();
  await checkScreen(page, "demo-traces");
  await bad.click();
  await page.getByRole("button", { name: "Add to dataset" }).click();
  await page.getByText("Run it now with the suite demo-support").waitFor();
  await checkScreen(page, "demo-add-trace");
  await page.getByRole("button", { name: "Add and run" }).click();
  await page.waitForURL(/\/runs\//);
  await page.getByRole("table", { name: "Traces" }).waitFor({ state: "detached" });
  await page
    .getByRole("row", { name: /Do you rent bikes/ })
    .getByText("Failed")
    .waitFor();
  await checkScreen(page, "demo-trace-run");
});
