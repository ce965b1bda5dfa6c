import { useEffect, useEffectEvent } from "react";

function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, [role=menu]") !== null
  );
}

/** Whether `element` can be reached: it is in the topmost dialog, or there is none. */
function isInFront(element: Element | null): boolean {
  const dialog = [...document.querySelectorAll("[role=dialog]")].at(-1);
  return element !== null && (dialog?.contains(element) ?? true);
}

/** Single-key shortcuts for `owner`, which rest while the user types or a dialog covers it. */
export function useShortcuts(owner: { current: Element | null }, actions: Record<string, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(actions, event.key) || isTyping(event.target) || !isInFront(owner.current)) return;
    event.preventDefault();
    actions[event.key]?.();
  });
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}

/** Each key presses the first button in `owner` that names it in `aria-keyshortcuts`. */
export function useButtonShortcuts(owner: { current: Element | null }, keys: string[]): void {
  const press = (key: string) => (): void =>
    owner.current?.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`)?.click();
  useShortcuts(owner, Object.fromEntries(keys.map((key) => [key, press(key)])));
}
