import { type AppError, notFound } from "../core/errors.ts";

let lastTick = 0;

/** Ids sort by creation time, so a list pages on its primary key. */
export function newId(prefix: string): string {
  // The clock stands still between I/O, so ids made together count up instead.
  lastTick = Math.max(Date.now() * 1000, lastTick + 1);
  const random = Buffer.from(crypto.getRandomValues(new Uint8Array(6))).toString("hex");
  return `${prefix}_${lastTick.toString(36).padStart(11, "0")}${random}`;
}

/** The refusal of a name or id that finds nothing. A name is quoted, but an id of ours would tell a person nothing. */
export function noneCalled(thing: string, nameOrId: string): AppError {
  const isId = /^[a-z]+_[0-9a-z]{11}[0-9a-f]{12}$/.test(nameOrId);
  return notFound(isId ? `${thing} in this project` : `${thing} as "${nameOrId.slice(0, 200)}" in this project`);
}
