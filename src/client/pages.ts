import type { Page } from "../core/contracts/common.ts";

/** Every item of a list, fetched a page at a time as it is read. */
export async function* eachItem<Item>(fetchPage: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await fetchPage(cursor);
    yield* page.items;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}
