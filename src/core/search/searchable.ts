/** A text as a search compares it: `É` is `é` however it is encoded, `ß` is `ss`, `ς` is `σ`, and `İ` is `i`. */
export function searchable(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^\0-\x7f]/.test(lower)) return lower;
  return lower.toUpperCase().toLowerCase().replaceAll("ς", "σ").replaceAll("i\u0307", "i").normalize("NFC");
}
