/** Texts that are no pieces of one stream: each starts a line, unless it brings its own space. */
export function joinTexts(texts: string[]): string {
  const filled = texts.filter((text) => text !== "");
  const touches = (text: string, position: number): boolean =>
    position > 0 && /\S/.test(text.charAt(0)) && /\S/.test(filled[position - 1]?.at(-1) ?? "");
  return filled.map((text, position) => (touches(text, position) ? `\n${text}` : text)).join("");
}
