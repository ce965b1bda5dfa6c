import type { ReactNode } from "react";
import { hasRole, ROLES, type Role } from "../../../../src/core/contracts/roles.ts";
import { useProject } from "../../../app/project.ts";
import { Field } from "../../../components/forms/form.tsx";
import { type Option, Select } from "../../../components/forms/input.tsx";

export const ROLE_NAMES: Record<Role, string> = { viewer: "Viewer", member: "Member", admin: "Admin", owner: "Owner" };

const POWERS: Record<Role, string> = {
  viewer: "Reads and exports.",
  member: "Runs, reviews, tests connectors, and edits datasets, evaluators and suites.",
  admin: "Does what a member does, approves baselines, and manages connectors, judges and settings.",
  owner: "Does what an admin does, names owners, and can delete the organization.",
};

/** Nobody hands out a role above their own. */
export function useRoleOptions(): Option<Role>[] {
  const held = useProject().organization.role;
  return ROLES.map((role) => ({ value: role, label: ROLE_NAMES[role], disabled: !hasRole(held, role) }));
}

export function RoleField({
  highest = "owner",
  ...select
}: {
  highest?: Role;
  value: Role;
  onValue(role: Role): void;
}): ReactNode {
  const options = useRoleOptions().filter(({ value }) => hasRole(highest, value));
  return (
    <Field label="Role" name="role" hint={POWERS[select.value]}>
      <Select {...select} options={options} />
    </Field>
  );
}
