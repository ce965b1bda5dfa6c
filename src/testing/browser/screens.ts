import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type axe from "axe-core";
import type { Page } from "playwright-core";

export const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };
const SCHEMES = ["dark", "light"] as const;
const AXE_SOURCE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const AXE_RULES: Record<(typeof SCHEMES)[number], axe.RunOptions> = {
  // The themes differ only in colour, so the other rules run once.
  dark: { runOnly: ["color-contrast", "link-in-text-block"] },
  // This slow rule finds nothing that counts as serious.
  light: { rules: { region: { enabled: false } } },
};

/** Waits until nothing is loading and the fonts are in. */
export async function settle(page: Page): Promise<void> {
  await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
}

/** As a script, which Chromium compiles once for all of a process's pages. `page.evaluate` would use `eval`. */
async function loadAxe(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Runtime.evaluate", { expression: AXE_SOURCE });
  await session.detach();
}

async function seriousFindings(page: Page, rules: axe.RunOptions): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await loadAxe(page);
  const { violations } = await page.evaluate(
    (options) => (window as unknown as { axe: typeof axe }).axe.run({ ...options, resultTypes: ["violations"] }),
    rules,
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 300)}\n${failureSummary}`),
    );
}

/**
 * Fails if axe finds anything serious on the screen, in light or in dark. With PLUMBLINE_SCREENSHOTS set to a folder,
 * it also saves the screen there in both themes, at the widths of a desktop and a phone.
 */
export async function checkScreen(page: Page, name: string): Promise<void> {
  await settle(page);
  const folder = process.env.PLUMBLINE_SCREENSHOTS;
  const findings = new Set<string>();
  for (const viewport of folder ? [PHONE, DESKTOP] : [DESKTOP]) {
    await page.setViewportSize(viewport);
    for (const colorScheme of SCHEMES) {
      await page.emulateMedia({ colorScheme });
      await settle(page);
      if (folder) await page.screenshot({ path: join(folder, `${name}-${viewport.width}-${colorScheme}.png`) });
      if (viewport !== DESKTOP) continue;
      for (const finding of await seriousFindings(page, AXE_RULES[colorScheme])) findings.add(finding);
    }
  }
  if (findings.size > 0) throw new Error(`axe has serious findings on ${name}:\n${[...findings].join("\n\n")}`);
}
