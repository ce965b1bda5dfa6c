import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";

export const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };
const SCHEMES = ["dark", "light"] as const;

/** Waits until nothing is loading and the fonts are in. */
export async function settle(page: Page): Promise<void> {
  await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
}

async function seriousFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }),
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
      if (viewport === DESKTOP) for (const finding of await seriousFindings(page)) findings.add(finding);
    }
  }
  if (findings.size > 0) throw new Error(`axe has serious findings on ${name}:\n${[...findings].join("\n\n")}`);
}
