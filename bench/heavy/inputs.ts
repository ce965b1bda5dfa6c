export const listOf = <Item>(length: number, item: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => item(index));

/** Every word has a number or Markdown, which is what text comparison spends most on. */
export const prose = (length: number, word = "egg"): string =>
  listOf(length / 10, (index) => `${word}${(index * 7919) % 9973} **a**`)
    .join(" ")
    .slice(0, length);

export const objects = (count: number): string =>
  JSON.stringify(listOf(count, (id) => ({ name: "egg", tags: ["a"], id })));

/** Every row is one byte short of `rowBytes`, which leaves room for the header. */
export function csvOf(cases: number, rowBytes: number): Blob {
  const passage = prose(rowBytes);
  const row = (n: number, context: string): string => `Question ${n}?,30 days,${context},t${n % 10}\n`;
  const rows = listOf(cases, (n) => row(n, passage.slice(0, rowBytes - 1 - row(n, "").length)));
  return new Blob([`input,expected,context,tags\n${rows.join("")}`]);
}
