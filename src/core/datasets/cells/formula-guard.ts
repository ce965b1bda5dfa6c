/** Apostrophes that are already there count too, so that taking one off always gives the text back. */
const LOOKS_LIKE_FORMULA = /^'*(?:[\t\r]|\s*[=+\-@])/;

/** A spreadsheet shows a cell that starts with an apostrophe instead of running it. */
export function guardFormula(text: string): string {
  return LOOKS_LIKE_FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && LOOKS_LIKE_FORMULA.test(text) ? text.slice(1) : text;
}
