import type { Browser, Page } from "playwright-core";
import { test as base, expect, type TestAPI } from "vitest";
import { newTeam, type TestTeam, type TestUser } from "../api/accounts.ts";
import { sharedServer } from "../lifetimes.ts";
import type { TestServer } from "../server/server.ts";
import { CHROMIUM_ADVICE, findChromium, launchChromium, openTab } from "./chromium.ts";
import { type Profiles, profilesFor } from "./profiles.ts";

export { checkScreen } from "./screens.ts";

interface Fixtures {
  /** Shared with other files, and with open sign-up. */
  server: TestServer;
  browser: Browser;
  profiles: Profiles;
  /** A new owner with an empty project. */
  team: TestTeam;
  /** Opens a blank tab with cookies of its own: a stranger's, or this person's. Paths are relative to `at`. */
  newPage(person?: TestUser, at?: Pick<TestServer, "url">): Promise<Page>;
  /** A blank tab of the team's owner. */
  page: Page;
  /** Any console error fails the test, unless it matches one of these. Chromium logs every 4xx reply as one. */
  allowedErrors: RegExp[];
}

const FLAGS = [
  // A profile's tabs then share what one of them has fetched and compiled.
  "--process-per-site",
  // A test's page is closed before optimizing its code pays.
  "--js-flags=--no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=64 --no-flush-bytecode",
];

const withFixtures = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  server: async ({}, use) => use(await sharedServer()),
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: as above.
    async ({}, use) => {
      const browser = await launchChromium(FLAGS);
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  profiles: [async ({ browser }, use) => use(profilesFor(browser, (await sharedServer()).url)), { scope: "worker" }],
  team: async ({ server }, use) => use(await newTeam(server)),
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  allowedErrors: ({}, use) => use([]),
  newPage: async ({ browser, profiles, allowedErrors }, use) => {
    const errors: string[] = [];
    const elsewhere: Page[] = [];
    await use(async (person, at) => {
      const page = await (at ? openTab(browser, at.url, person?.cookie) : profiles.openTab(person?.cookie));
      if (at) elsewhere.push(page);
      page.on("pageerror", (error) => errors.push(String(error.stack)));
      page.on("console", (line) => line.type() === "error" && errors.push(`${line.text()} ${line.location().url}`));
      return page;
    });
    const unexpected = errors.filter((error) => !allowedErrors.some((allowed) => allowed.test(error)));
    await Promise.all([profiles.reset(), ...elsewhere.map((page) => page.context().close())]);
    expect(unexpected, "errors in the browser's console").toEqual([]);
  },
  page: async ({ newPage, team }, use) => use(await newPage(team.owner)),
});

const skipped = !findChromium() && !process.env.PLUMBLINE_REQUIRE_BROWSER;
if (skipped) process.stderr.write(`Skipping browser tests. ${CHROMIUM_ADVICE}\n`);

/** Vitest's `test`, with a server and a browser. PLUMBLINE_REQUIRE_BROWSER turns a missing Chromium into a failure. */
export const test: TestAPI<Fixtures>["skip"] = withFixtures.skipIf(skipped);
