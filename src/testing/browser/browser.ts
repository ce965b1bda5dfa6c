import type { Browser, Page } from "playwright-core";
import { test as base, expect, type TestAPI } from "vitest";
import { newTeam, type TestTeam, type TestUser } from "../api/accounts.ts";
import { sharedServer } from "../lifetimes.ts";
import type { TestServer } from "../server/server.ts";
import { CHROMIUM_ADVICE, findChromium, launchChromium, openTab } from "./chromium.ts";

export { checkScreen } from "./screens.ts";

interface Fixtures {
  /** Shared with other files, and with open sign-up. */
  server: TestServer;
  browser: Browser;
  /** A new owner with an empty project. */
  team: TestTeam;
  /** Opens a blank tab with cookies of its own: a stranger's, or this person's. Paths are relative to `at`. */
  newPage(person?: TestUser, at?: Pick<TestServer, "url">): Promise<Page>;
  /** A blank tab of the team's owner. */
  page: Page;
  /** Any console error fails the test, unless it matches one of these. Chromium logs every 4xx reply as one. */
  allowedErrors: RegExp[];
}

const withFixtures = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  server: async ({}, use) => use(await sharedServer()),
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: as above.
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  team: async ({ server }, use) => use(await newTeam(server)),
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  allowedErrors: ({}, use) => use([]),
  newPage: async ({ server, browser, allowedErrors }, use) => {
    const errors: string[] = [];
    await use(async (person, at = server) => {
      const page = await openTab(browser, at.url, person?.cookie);
      page.on("pageerror", (error) => errors.push(String(error.stack)));
      page.on("console", (line) => line.type() === "error" && errors.push(`${line.text()} ${line.location().url}`));
      return page;
    });
    const unexpected = errors.filter((error) => !allowedErrors.some((allowed) => allowed.test(error)));
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(unexpected, "errors in the browser's console").toEqual([]);
  },
  page: async ({ newPage, team }, use) => use(await newPage(team.owner)),
});

const skipped = !findChromium() && !process.env.PLUMBLINE_REQUIRE_BROWSER;
if (skipped) process.stderr.write(`Skipping browser tests. ${CHROMIUM_ADVICE}\n`);

/** Vitest's `test`, with a server and a browser. PLUMBLINE_REQUIRE_BROWSER turns a missing Chromium into a failure. */
export const test: TestAPI<Fixtures>["skip"] = withFixtures.skipIf(skipped);
