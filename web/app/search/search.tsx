import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { createStore } from "../../components/ui/store.ts";

const SearchDialog = lazy(async () => ({ default: (await import("./search-dialog.tsx")).SearchDialog }));
const isOpen = createStore(false);

export function openSearch(): void {
  isOpen.set(true);
}

function onKey(event: KeyboardEvent): void {
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  openSearch();
}

export function Search(): ReactNode {
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
  return <Suspense>{isOpen.useValue() && <SearchDialog onClose={() => isOpen.set(false)} />}</Suspense>;
}
