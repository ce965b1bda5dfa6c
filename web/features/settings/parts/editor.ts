import { useUrlState } from "../../../app/url-state.ts";

export interface Editor<Item> {
  /** The item whose form is open, `null` for a new one, and `undefined` while none is. */
  item: Item | null | undefined;
  open(item: Item): void;
  openNew(): void;
  close(): void;
}

/** Keeps in the address which item's form is open. */
export function useEditor<Item extends { id: string }>(items: Item[] | undefined): Editor<Item> {
  const [{ edit }, setUrlState] = useUrlState();
  return {
    item: edit === "new" ? null : items?.find(({ id }) => id === edit),
    open: (item) => setUrlState({ edit: item.id }),
    openNew: () => setUrlState({ edit: "new" }),
    close: () => setUrlState({ edit: undefined }, { ignoreBlocker: true }),
  };
}
