interface Node {
  id: string;
  parent: string | null;
  start: number;
}

export interface Placed<Span> {
  span: Span;
  depth: number;
  /** Its place in the same list; -1 at the top. */
  above: number;
}

/** Each parent before its children, and those by their start. Spans that are each other's ancestors are kept too. */
export function inTreeOrder<Span extends Node>(spans: Span[]): Placed<Span>[] {
  const sorted = spans.toSorted((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1));
  const ids = new Set(sorted.map(({ id }) => id));
  const children = Map.groupBy(sorted, ({ parent }) => (parent && ids.has(parent) ? parent : null));
  const placed: Placed<Span>[] = [];
  const unplaced = ids;
  for (const top of [...(children.get(null) ?? []), ...sorted]) {
    // A stack of our own, since a chain of spans may be deeper than the runtime's.
    const stack: Placed<Span>[] = [{ span: top, depth: 0, above: -1 }];
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (!unplaced.delete(next.span.id)) continue;
      const above = placed.push(next) - 1;
      const depth = next.depth + 1;
      for (const span of children.get(next.span.id)?.toReversed() ?? []) stack.push({ span, depth, above });
    }
  }
  return placed;
}
