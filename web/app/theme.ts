import { createStore } from "../components/ui/store.ts";
import { oneOf } from "./url-state.ts";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

const STORAGE_KEY = "plumbline.theme";
const chosen = createStore<Theme>("system");

export const useTheme = chosen.useValue;

function show(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  chosen.set(theme);
}

export function restoreTheme(): void {
  show(oneOf(localStorage.getItem(STORAGE_KEY) ?? undefined, THEMES) ?? "system");
}

export function chooseTheme(theme: Theme): void {
  localStorage.setItem(STORAGE_KEY, theme);
  show(theme);
}
