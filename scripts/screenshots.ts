// Makes the README's pictures from the demo, following the clicks that a newcomer would make.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { launchChromium, openTab } from "../src/testing/browser/chromium.ts";
import { settle } from "../src/testing/browser/screens.ts";
import { serveDemo } from "../src/testing/cli/demo.ts";

const FOLDER = join(import.meta.dirname, "../docs/images");
const SCREEN = { viewport: { width: 1360, height: 860 }, deviceScaleFactor: 1.5 };

async function save(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await settle(page);
  // Only the demo's one-time link brings this reminder.
  await page
    .getByRole("link", { name: "Finish set-up" })
    .evaluateAll((links) => links.map((link) => link.parentElement?.setAttribute("hidden", "")));
  const { size } = await sharp(await page.screenshot())
    .png({ palette: true, dither: 0 })
    .toFile(join(FOLDER, name));
  console.log(`docs/images/${name}, ${Math.round(size / 1000)} kB`);
}

async function tour(page: Page): Promise<void> {
  const firstRow = page.locator("[data-row='0']").first();
  await page.getByRole("link", { name: /^Open run/ }).click();
  await page.getByRole("region", { name: "Likely causes" }).waitFor();
  await firstRow.waitFor();
  await save(page, "run.png");

  await page.getByRole("link", { name: "Review one by one" }).click();
  await page.getByText("Passages, before and after").waitFor();
  await firstRow.waitFor();
  await save(page, "compare.png");

  await page.getByRole("link", { name: "Experiments" }).click();
  await page.getByRole("row", { name: /current, next/ }).click();
  await page.getByLabel(/^Only cases on which/).check();
  await firstRow.waitFor();
  await save(page, "experiment.png");

  await page.getByRole("link", { name: "Traces" }).click();
  await page
    .getByRole("row", { name: /Failed/ })
    .first()
    .click();
  await page.getByRole("tab", { name: "Spans" }).click();
  await save(page, "trace.png");
}

mkdirSync(FOLDER, { recursive: true });
const browser = await launchChromium();
const demo = await serveDemo();
try {
  const page = await openTab(browser, demo.link, "", SCREEN);
  await page.goto(demo.link);
  await tour(page);
} finally {
  await Promise.all([browser.close(), demo.stop()]);
}
