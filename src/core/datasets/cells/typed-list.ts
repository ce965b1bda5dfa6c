// Several texts as people type them in one cell.

const IN_QUOTES = "\"[^\"]*\"|[“„][^“”]*[”“]|«[^«»]*»|`[^`]*`|'[^']*'|‘[^‘’]*’";
const QUOTED = new RegExp(`^(?:${IN_QUOTES})$`);
const QUOTED_ITEM = new RegExp(String.raw`(${IN_QUOTES})\s*(?:[,;]?\s*(?:and|or|nor)\s+|[,;|]\s*|(?<=\s)|\.?$)`, "giy");
const BETWEEN_BARS = /\s*(?:"[^"]*"|“[^“”]*”)\s*(?=\||$)|[^|]+/g;

export const BULLET = /^\s*(?:[-*•]|\d{1,2}[.)])\s+/;

export function unquoted(written: string): string {
  const text = written.trim();
  if (!QUOTED.test(text)) return text;
  return text.startsWith("«") ? text.slice(1, -1).trim() : text.slice(1, -1);
}

/** `"a", "b" or "c"`. Nothing, unless every text is in quotation marks. */
export function quotedItems(written: string): string[] | undefined {
  const text = written.trim();
  const items = [...text.matchAll(QUOTED_ITEM)];
  const isWhole = text !== "" && items.reduce((length, [item]) => length + item.length, 0) === text.length;
  return isWhole ? items.map(([, item = ""]) => unquoted(item)) : undefined;
}

export function splitOnBars(text: string): string[] {
  return (text.match(BETWEEN_BARS) ?? [text]).map(unquoted);
}
