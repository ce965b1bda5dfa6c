import { createContext, useContext } from "react";
import { hasRole, type Role } from "../../../src/core/contracts/roles.ts";

/** The role of the signed-in person in the project on screen. */
export const RoleContext = createContext<Role>("owner");

const HOLDERS: Record<Role, string> = {
  viewer: "viewers",
  member: "members, admins and owners",
  admin: "admins and owners",
  owner: "owners",
};

/** Why this person may not use a control that needs `needed`, or `undefined` when they may. */
export function useRoleReason(needed: Role | undefined): string | undefined {
  const held = useContext(RoleContext);
  if (!needed || hasRole(held, needed)) return undefined;
  return `Only ${HOLDERS[needed]} can do this. Your role is ${held}.`;
}
