import type { Page } from "playwright-core";

export async function openSettings(page: Page, { project }: { project: string }, path: string): Promise<void> {
  await page.goto(`/projects/${project}/settings/${path}`);
  await page.getByRole("navigation", { name: "Settings" }).waitFor();
}

/** Of several buttons with this name, the last is the one in the open dialog. */
export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).last().click();
}

export async function chooseFromMenu(page: Page, row: string, item: string): Promise<void> {
  await press(page, `Actions for ${row}`);
  await page.getByRole("menuitem", { name: item }).click();
}

export function shownOnce(page: Page, name: string): Promise<string> {
  return page.getByRole("figure", { name, exact: true }).innerText();
}
