/** Gives each item its position as a key, for lists that have no ids and are never reordered. */
export function keyed<Item>(items: readonly Item[]): [position: number, item: Item][] {
  return [...items.entries()];
}
