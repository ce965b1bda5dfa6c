import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { settle } from "../../src/testing/browser/screens.ts";

/** The page's own clock, which starts with its navigation, at the first frame whose rows are loaded and hold `text`. */
export function rowsShownAt(page: Page, text: string, among = "[data-row]"): Promise<number> {
  return page.evaluate(
    async ([wanted, selector]) => {
      const deadline = performance.now() + 60_000;
      const shown = (): boolean =>
        !document.querySelector("tr[aria-busy]") &&
        [...document.querySelectorAll(selector)].some((row) => row.textContent.includes(wanted));
      while (!shown()) {
        if (performance.now() > deadline) throw new Error(`No row shows "${wanted}".`);
        await new Promise(requestAnimationFrame);
      }
      await new Promise(requestAnimationFrame);
      return performance.now();
    },
    [text, among] as const,
  );
}

/** Milliseconds from the start of `act` until the first row holds `text`. */
export async function untilFirstRow(page: Page, text: string, act: () => Promise<unknown>): Promise<number> {
  const began = await page.evaluate(() => performance.now());
  await act();
  return (await rowsShownAt(page, text, "[data-row='0']")) - began;
}

export interface Frame {
  ms: number;
  /** Some row was still a placeholder. */
  waiting: boolean;
}

/** Scrolls the table by `pixels` in each of `count` frames. */
export function scrollFrames(page: Page, count: number, pixels: number): Promise<Frame[]> {
  return page.getByRole("table").evaluate(
    async (table, [frameCount, step]) => {
      const frames: Frame[] = [];
      let before = await new Promise(requestAnimationFrame);
      while (frames.length < frameCount) {
        table.closest(".overflow-auto")?.scrollBy(0, step);
        const now = await new Promise(requestAnimationFrame);
        frames.push({ ms: now - before, waiting: table.querySelector("tr[aria-busy]") !== null });
        before = now;
      }
      return frames;
    },
    [count, pixels] as const,
  );
}

/** Kilobytes, each file gzipped, of all the script that a new tab fetches to show `path`. */
export async function scriptKilobytes(page: Page, path: string): Promise<number> {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (new URL(response.url()).pathname.endsWith(".js")) scripts.push(response.body());
  });
  await page.goto(path, { waitUntil: "networkidle" });
  await page.locator("h1").first().waitFor();
  await settle(page);
  return (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
}
