import type { Browser, BrowserContext, Page } from "playwright-core";
import { newProfile, signIn } from "./chromium.ts";

/** Lends tabs that share nothing but caches: a new profile must fetch and compile the app again. */
export interface Profiles {
  /** A blank tab in a profile that no other tab has, signed in if it is given the value of a `Cookie` header. */
  openTab(cookie?: string): Promise<Page>;
  /** Closes the tabs, and empties their profiles for the next ones. */
  reset(): Promise<void>;
}

export function profilesFor(browser: Browser, url: string): Profiles {
  const free: BrowserContext[] = [];
  const lent: BrowserContext[] = [];

  async function create(): Promise<BrowserContext> {
    const profile = await newProfile(browser, url);
    // This tab stays, and with it the site's process and the code that it has compiled.
    await (await profile.newPage()).goto("/favicon.svg");
    return profile;
  }

  async function empty(profile: BrowserContext): Promise<void> {
    const [staying, ...tabs] = profile.pages() as [Page, ...Page[]];
    await Promise.all(tabs.map((tab) => tab.close()));
    await Promise.all([
      profile.clearCookies(),
      profile.clearPermissions(),
      staying.evaluate(() => localStorage.clear()),
    ]);
    free.push(profile);
  }

  return {
    async openTab(cookie = "") {
      const profile = free.pop() ?? (await create());
      lent.push(profile);
      await signIn(profile, url, cookie);
      return profile.newPage();
    },
    async reset() {
      // The first profile, which most tests use alone, goes back on top.
      for (const profile of lent.splice(0).reverse()) await empty(profile);
    },
  };
}
