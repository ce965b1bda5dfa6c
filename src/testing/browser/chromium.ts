import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { DESKTOP } from "./screens.ts";

/** The headless shell comes first: it opens a tab without a window's own pages, at a fraction of the work. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];

export const CHROMIUM_ADVICE =
  "No Chromium was found. Install one (on Debian: apt-get install chromium-headless-shell), or set PLUMBLINE_CHROMIUM to the path of Chromium or Chrome.";

export function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.PLUMBLINE_CHROMIUM || onPath.find((path) => existsSync(path));
}

export function launchChromium(args: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(CHROMIUM_ADVICE);
  return chromium.launch({ executablePath, args });
}

/** A tab with storage of its own, signed in if it is given the value of a `Cookie` header. */
export async function openTab(
  browser: Browser,
  url: string,
  cookie = "",
  options: BrowserContextOptions = {},
): Promise<Page> {
  const profile = await newProfile(browser, url, options);
  await signIn(profile, url, cookie);
  return profile.newPage();
}

export function newProfile(
  browser: Browser,
  url: string,
  options: BrowserContextOptions = {},
): Promise<BrowserContext> {
  return browser.newContext({ baseURL: url, viewport: DESKTOP, reducedMotion: "reduce", ...options });
}

export function signIn(profile: BrowserContext, url: string, cookie: string): Promise<void> {
  const pairs = [...cookie.matchAll(/([^=; ]+)=([^;]*)/g)];
  return profile.addCookies(pairs.map(([, name = "", value = ""]) => ({ name, value, url })));
}
