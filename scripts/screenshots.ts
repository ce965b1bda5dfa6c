// Makes the README's pictures from the demo, following the clicks that a newcomer would make.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { launchChromium, openTab } from "../src/testing/browser/chromium.ts";
import { settle } from "../src/testing/browser/screens.ts";
import { serveDemo } from "../src/testing/cli/demo.ts";

const FOLDER = join(import.meta.dirname, "../docs/images");
const SCREEN = { viewport: { width: 1360, height: 800 }, deviceScaleFactor: 1.5 };

async function save(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await settle(page);
  const { size } = await sharp(await page.screenshot())
    .png({ palette: true, dither: 0 })
    .toFile(join(FOLDER, name));
  console.log(`docs/images/${name}, ${Math.round(size / 1000)} kB`);
}

async function tour(page: Page): Promise<void> {
  const firstRow = page.locator("[data-row='0']").first();
  await page.getByRole("link", { name: /^Open run/ }).click();
  await firstRow.waitFor();
  await save(page, "run.png");

  await page.getByRole("link", { name: /that broke$/ }).click();
  await page.getByRole("region", { name: "Outcome" }).waitFor();
  await firstRow.waitFor();
  await save(page, "compare.png");

  await firstRow.click();
  await page.getByRole("link", { name: "Open in run #2" }).click();
  await page.getByRole("article").first().waitFor();
  await save(page, "result.png");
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
