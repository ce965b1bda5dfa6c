let lastTick = 0;

/** Ids sort by creation time, so a list pages on its primary key. */
export function newId(prefix: string): string {
  // The clock stands still between I/O, so ids made together count up instead.
  lastTick = Math.max(Date.now() * 1000, lastTick + 1);
  const random = Buffer.from(crypto.getRandomValues(new Uint8Array(6))).toString("hex");
  return `${prefix}_${lastTick.toString(36).padStart(11, "0")}${random}`;
}
