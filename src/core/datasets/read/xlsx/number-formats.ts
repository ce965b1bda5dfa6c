import { losesDigits } from "../../../exact-json.ts";

/** What a number format says that a stored number is. */
export type NumberFormat =
  | { kind: "plain" | "date" | "duration" | "percent" }
  /** Shown with leading zeros, as postcodes and article numbers are. */
  | { kind: "padded"; width: number };

const DAY_MS = 86_400_000;
const LAST_DAY = 2_958_466;

/** `code` is absent for the formats that every workbook knows by number. */
export function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) {
    if (id === 9 || id === 10) return { kind: "percent" };
    if (id === 46) return { kind: "duration" };
    const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 58 && id !== 48 && id !== 49);
    return { kind: isDate ? "date" : "plain" };
  }
  if (/^00+$/.test(code)) return { kind: "padded", width: Math.min(code.length, 255) };
  if (/\[(?:hh?|mm?|ss?)\]/i.test(code)) return { kind: "duration" };
  const symbols = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, "");
  if (/[ymdhs]/i.test(symbols) && !/standard/i.test(symbols)) return { kind: "date" };
  return { kind: symbols.includes("%") ? "percent" : "plain" };
}

/** Dates become ISO 8601 text, whatever order the author's computer shows them in. */
export function numericCell(written: string, format: NumberFormat, uses1904: boolean): string | number {
  if (/^-?\d+$/.test(written) && losesDigits(written)) return written;
  const stored = Number(written);
  if (!Number.isFinite(stored)) return written;
  // Spreadsheets show fifteen digits; the others are what binary fractions leave behind.
  const value = Number.isSafeInteger(stored) ? stored : Number(stored.toPrecision(15));
  if (format.kind === "percent") return `${Number((value * 100).toPrecision(15))}%`;
  if (value < 0 || format.kind === "plain") return value;
  if (format.kind === "padded") return Number.isInteger(value) ? written.padStart(format.width, "0") : value;
  if (value >= LAST_DAY) return value;
  return format.kind === "duration" || value < 1 ? clockText(value) : dateText(value, uses1904);
}

function clockText(days: number): string {
  const seconds = Math.round(days * 86_400);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

function dateText(days: number, uses1904: boolean): string {
  // The 1900 system counts a 29 February 1900, which never was.
  const dayZero = uses1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  const moment = new Date(dayZero + Math.round((days * DAY_MS) / 1000) * 1000);
  return moment.toISOString().slice(0, 19).replace("T00:00:00", "");
}
