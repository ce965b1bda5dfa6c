import { hasRole, type Role } from "../../core/contracts/common.ts";
import { AppError } from "../../core/errors.ts";
import type { Actor } from "../../platform/scope.ts";

/** For the rules that depend on what a request holds; a route's own role is enforced by `authorize`. */
export function requireRole(actor: Actor, needed: Role, doing: string): void {
  if (hasRole(actor.role, needed)) return;
  const holder = actor.type === "api_key" ? "this API key has" : "you have";
  throw new AppError(
    "forbidden",
    "forbidden",
    `${doing} needs the ${needed} role, and ${holder} the ${actor.role} role.`,
  );
}

export function requirePerson(actor: Actor): void {
  if (actor.type === "user") return;
  throw new AppError("forbidden", "sign_in_required", "An API key works only within its project. Sign in to do this.");
}
