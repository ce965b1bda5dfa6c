import { plainText } from "./comparison.ts";
import { type ParsedNumber, parseNumber } from "./numbers.ts";

export interface Amount extends ParsedNumber {
  /** Its symbol, if it has one. */
  currency?: string;
}

const LONGEST_AMOUNT = 400;
const SYMBOLS: Record<string, string> = { USD: "$", US$: "$", EUR: "€", GBP: "£", JPY: "¥", INR: "₹", 円: "¥" };
const CODES = "USD|EUR|GBP|JPY|INR|CHF|CAD|AUD|NZD|CNY|HKD|SGD|KRW|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|AED";
const CURRENCY = String.raw`(?:US|R|CA?|AU?|NZ|HK)\$|\p{Sc}|${CODES}|kr|zł|Kč|円|元`;
const AMOUNT = new RegExp(String.raw`^([+-]?)(?:(${CURRENCY}) ?)?([+-]?[\d.][\d.,' eE+-]*?)(?: ?(${CURRENCY}))?$`, "u");
const SPACE_GROUPED = /^[+-]?[1-9]\d{0,2}(?:[ ']\d{3})+(?:[.,]\d+)?$/;
const DECIMAL_COMMA = /^[+-]?(?:\d+,\d+|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?)$/;
const WRAPPED = /^"([^"]+)"$|^'([^']+)'$|^\(([^(),]+)\)$|^\${0,2}\\boxed\{([^{}]+)\}\${0,2}$|^\\\((.+)\\\)$/;
const CLOSING_PUNCTUATION = ".,;:!?。、";

/** A captured value without its formatting, the quotes or brackets around it, and the punctuation after it. */
export function bareValue(text: string): string {
  const plain = plainText(text).trim();
  const inner = withoutClosing(plain).replace(WRAPPED, "$1$2$3$4$5");
  return withoutClosing(inner).trim() || plain;
}

function withoutClosing(text: string): string {
  let end = text.length;
  while (end > 0 && CLOSING_PUNCTUATION.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end).trimEnd();
}

/** A number as an answer writes it: `**17**!`, `–8`, `4,90 €`. What could be read either way is English: 1,250 is 1250. */
export function parseAmount(text: string): Amount | null {
  const match = text.length > LONGEST_AMOUNT ? null : AMOUNT.exec(bareValue(text));
  if (!match) return null;
  const [, sign = "", leading, digits = "", trailing] = match;
  const isSpaced = SPACE_GROUPED.test(digits);
  const written = sign + (isSpaced ? digits.replace(/[ ']/g, "").replace(",", ".") : digits);
  const number =
    parseNumber(written) ??
    (DECIMAL_COMMA.test(written) ? parseNumber(written.replaceAll(".", "").replace(",", ".")) : null);
  const currency = trailing ?? leading;
  return number && { ...number, currency: currency && (SYMBOLS[currency] ?? currency) };
}
