import type { ReactNode } from "react";
import { hasRole, type KeyRole, ROLES, type Role } from "../../../../src/core/contracts/roles.ts";
import { useProject } from "../../../app/project.ts";
import { Field } from "../../../components/forms/form.tsx";
import { type Option, Select } from "../../../components/forms/input.tsx";

export const ROLE_NAMES: Record<KeyRole, string> = {
  ingest: "Ingest",
  viewer: "Viewer",
  member: "Member",
  admin: "Admin",
  owner: "Owner",
};

const POWERS: Record<KeyRole, string> = {
  ingest: "Sends traces, and can do nothing else.",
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

export function KeyRoleField(select: { value: KeyRole; onValue(role: KeyRole): void }): ReactNode {
  const options = useRoleOptions().filter(({ value }) => value !== "owner");
  return (
    <Field label="Role" name="role" hint={POWERS[select.value]}>
      <Select<KeyRole> {...select} options={[{ value: "ingest", label: ROLE_NAMES.ingest }, ...options]} />
    </Field>
  );
}
