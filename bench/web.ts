// Measures the web app in Chromium, against the built Worker on loopback: web.ts [--results N] [--sizes-only]
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import { newTeam } from "../src/testing/api/accounts.ts";
import { launchChromium, openTab } from "../src/testing/browser/chromium.ts";
import { startTestServer } from "../src/testing/server/server.ts";
import { startEndpoint } from "./speed/endpoint.ts";
import { largeRun } from "./web/large-run.ts";
import { everyPage } from "./web/pages.ts";
import { rowsShownAt, scriptKilobytes, scrollFrames, untilFirstRow } from "./web/probes.ts";

const ROUNDS = 5;
/** A new tab starts processes of its own, which would otherwise compete with the page for the cores. */
const TAB_START_MS = 1000;
const SCROLL = { frames: 300, pixels: 60 };
const TARGET = { waitMs: 1000, frameMs: 34, scriptKilobytes: 250 };

const { values } = parseArgs({
  options: { results: { type: "string", default: "100000" }, "sizes-only": { type: "boolean" } },
});
const results = Number(values.results);
if (!Number.isInteger(results) || results < 1000) throw new Error("--results takes a whole number from 1000 up.");
const last = results - 1;

const quantile = (samples: number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1] ?? Number.NaN;

function report(work: string, value: number, unit: string, target: number, note = ""): void {
  const met = value < target ? "yes" : "no";
  console.log(`| ${work} | ${Math.round(value)} ${unit}${note} | under ${target} ${unit} | ${met} |`);
}

/** Each starts on the loaded, unfiltered table and gives milliseconds. */
const WAITS: Record<string, (page: Page) => Promise<number>> = {
  "Filter by result": (page) =>
    untilFirstRow(page, "case-9", () => page.getByLabel("Result", { exact: true }).selectOption("failed")),
  "Filter by tag": (page) => untilFirstRow(page, "case-3", () => page.getByLabel("Tag").selectOption("topic-3")),
  "Search for the last case, with the pause after typing": (page) =>
    untilFirstRow(page, `case-${last}`, () => page.getByRole("searchbox").fill(`order ${last} `)),
  "Sort by a score": (page) => untilFirstRow(page, "case-9", () => page.getByTitle("Sort by").first().click()),
  "Jump to the last row": async (page) => {
    const began = await page.evaluate(() => performance.now());
    await scrollFrames(page, 1, 1e9);
    return (await rowsShownAt(page, `case-${last}`)) - began;
  },
};

const browser = await launchChromium();
const server = await startTestServer({ openSignup: true });
const endpoint = await startEndpoint();
try {
  const team = await newTeam(server);
  console.error(`Making a run of ${results} results.`);
  const run = await largeRun(team, results);
  const runPage = `/projects/${team.project}/runs/${run.id}`;

  /** Every measurement has a tab of its own, with an empty cache. */
  async function inNewTab<Value>(measure: (page: Page) => Promise<Value>, cookie = team.owner.cookie): Promise<Value> {
    const page = await openTab(browser, server.url, cookie);
    await page.waitForTimeout(TAB_START_MS);
    return measure(page).finally(() => page.context().close());
  }

  async function openRun(page: Page): Promise<number> {
    await page.goto(runPage, { waitUntil: "commit" });
    return rowsShownAt(page, "case-0");
  }

  async function reportWait(work: string, measure: (page: Page) => Promise<number>): Promise<void> {
    const samples: number[] = [];
    while (samples.length < ROUNDS) samples.push(await inNewTab(measure));
    const note = ` (median of ${ROUNDS}; slowest ${Math.round(quantile(samples, 1))})`;
    report(work, quantile(samples, 0.5), "ms", TARGET.waitMs, note);
  }

  async function reportTimes(): Promise<void> {
    await reportWait(`First rows of ${results.toLocaleString("en")} results, from navigation`, openRun);
    for (const [work, wait] of Object.entries(WAITS))
      await reportWait(work, (page) => openRun(page).then(() => wait(page)));

    const frames = await inNewTab((page) => openRun(page).then(() => scrollFrames(page, SCROLL.frames, SCROLL.pixels)));
    const times = frames.map(({ ms }) => ms);
    const waiting = frames.filter((frame) => frame.waiting).length;
    const note = ` (median ${Math.round(quantile(times, 0.5))}; ${waiting} of ${SCROLL.frames} frames lacked a row)`;
    report(
      `Frame time at ${SCROLL.pixels} px a frame, 95th percentile`,
      quantile(times, 0.95),
      "ms",
      TARGET.frameMs,
      note,
    );
  }

  console.log("| Work | Measured | Target | Met |\n|---|---|---|---|");
  if (!values["sizes-only"]) await reportTimes();

  const sizes: { screen: string; size: number }[] = [];
  for (const [screen, path] of Object.entries(await everyPage(team, run, endpoint.url))) {
    const size = await inNewTab((page) => scriptKilobytes(page, path), path === "/sign-in" ? "" : undefined);
    console.error(`${screen}: ${Math.round(size)} kB`);
    sizes.push({ screen, size });
  }
  const heaviest = sizes.reduce((most, page) => (page.size > most.size ? page : most));
  const which = ` (${heaviest.screen}, of ${sizes.length} pages)`;
  report("Gzipped script of the heaviest first load", heaviest.size, "kB", TARGET.scriptKilobytes, which);
} finally {
  endpoint.close();
  await Promise.all([browser.close(), server.stop()]);
}
