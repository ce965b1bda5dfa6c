/** From least to most trusted. Apart from the schemas, so that the web app's first load carries none. */
export const ROLES = ["viewer", "member", "admin", "owner"] as const;
export type Role = (typeof ROLES)[number];

/** A key can also have the role `ingest`, which sends traces and does nothing else. */
export const KEY_ROLES = ["ingest", ...ROLES] as const;
export type KeyRole = (typeof KEY_ROLES)[number];

export function hasRole(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}
