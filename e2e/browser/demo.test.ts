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
});
