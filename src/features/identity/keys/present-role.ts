import { hasRole, type Role } from "../../../core/contracts/common.ts";

/** A key may do no more than its maker may now. */
export function presentRole(granted: Role, makerRole: Role | null): Role {
  return makerRole && !hasRole(makerRole, granted) ? makerRole : granted;
}
