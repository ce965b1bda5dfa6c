interface HeaderReader {
  get(name: string): string | null;
}

const NUMBER = /^\d+(?:\.\d+)?$/;

/** How long a reply asks us to wait: `retry-after-ms`, else `Retry-After` as seconds or a date. `null` if it does not say. */
export function retryAfterMs(headers: HeaderReader, now: number): number | null {
  const milliseconds = headers.get("retry-after-ms")?.trim() ?? "";
  if (NUMBER.test(milliseconds)) return whole(Number(milliseconds));
  const value = headers.get("retry-after")?.trim() ?? "";
  if (NUMBER.test(value)) return whole(Number(value) * 1000);
  // `Date.parse` finds a date in almost anything, such as "-1"; an HTTP date has a time of day.
  const date = /\d:\d\d/.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(date) ? null : Math.max(0, date - now);
}

function whole(milliseconds: number): number {
  return Math.min(Math.ceil(milliseconds), Number.MAX_SAFE_INTEGER);
}
