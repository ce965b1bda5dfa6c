const dateTime = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
const date = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const relative = new Intl.RelativeTimeFormat("en");

export function formatDateTime(at: string): string {
  return dateTime.format(new Date(at));
}

export function formatRelative(at: string, now: number = Date.now()): string {
  const minutes = (Date.parse(at) - now) / 60_000;
  const distance = Math.abs(minutes);
  if (distance < 1) return "just now";
  if (distance < 60) return relative.format(Math.trunc(minutes), "minute");
  if (distance < 24 * 60) return relative.format(Math.trunc(minutes / 60), "hour");
  if (distance < 14 * 24 * 60) return relative.format(Math.round(minutes / (24 * 60)), "day");
  return date.format(new Date(at));
}
