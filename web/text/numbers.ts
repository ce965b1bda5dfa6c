const NONE = "–";
const FLOAT_NOISE = 1e-9;
const oneDecimal = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const smallDollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumSignificantDigits: 2 });

/** Never rounds to 100% or 0%: one failure in 100,000 must not read as none. */
export function formatPercent(share: number | null): string {
  if (share === null) return NONE;
  if (share > 0.999 && share < 1) return ">99.9%";
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${oneDecimal.format(share * 100)}%`;
}

/** Like a percentage, it never rounds to a perfect 1 or 0. */
export function formatScore(value: number | null): string {
  if (value === null) return NONE;
  const rounded = value.toFixed(2);
  if (rounded === "1.00" && value < 1 - FLOAT_NOISE) return ">0.99";
  return rounded === "0.00" && value > FLOAT_NOISE ? "<0.01" : rounded;
}

/** With a true minus sign, and no sign on what rounds to zero. */
export function formatSigned(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  if (Number(size) === 0) return size;
  return `${value < 0 ? "−" : "+"}${size}`;
}

export function formatDuration(ms: number | null): string {
  if (ms === null) return NONE;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${oneDecimal.format(ms / 1000)} s`;
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatCost(usd: number | null): string {
  if (usd === null) return NONE;
  return usd > 0 && usd < 0.1 ? smallDollars.format(usd) : dollars.format(usd);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${oneDecimal.format(bytes / 1024)} kB` : `${oneDecimal.format(bytes / 1024 ** 2)} MB`;
}
