/** Takes items until `isEnough`, and gives them back together with a stream that still starts at the first. */
export async function peek<Item>(
  stream: AsyncIterable<Item>,
  isEnough: (latest: Item) => boolean,
): Promise<{ head: Item[]; whole: AsyncIterable<Item> }> {
  const iterator = stream[Symbol.asyncIterator]();
  const head: Item[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    head.push(next.value);
    if (isEnough(next.value)) break;
  }
  async function* whole(): AsyncGenerator<Item> {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, whole: whole() };
}

/** For `peek`: true once the items seen are this long in all. */
export function lengthOf(wanted: number): (latest: { length: number }) => boolean {
  let seen = 0;
  return (latest) => {
    seen += latest.length;
    return seen >= wanted;
  };
}
