import { UserMinus, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Member } from "../../../../src/core/contracts/identity.ts";
import type { Role } from "../../../../src/core/contracts/roles.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useSession } from "../../../app/session.tsx";
import { Select } from "../../../components/forms/input.tsx";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { ConfirmedItem, menuColumn, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";
import { Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { SettingsPage } from "../layout.tsx";
import { ROLE_NAMES, useRoleOptions } from "../parts/role-field.tsx";
import { Invitations, Invite } from "./invitations.tsx";

const MEMBERS = "/organizations/{organization}/members";

export function MembersPage(): ReactNode {
  const { id: organization, name } = useProject().organization;
  const { user } = useSession();
  const members = useApiList(MEMBERS, { params: { organization } });
  const [inviting, setInviting] = useState(false);
  const notAdmin = useRoleReason("admin");
  const notOwner = useRoleReason("owner");

  const remove = (member: Member): ReactNode =>
    member.user.id !== user.id && (
      <ConfirmedItem
        icon={UserMinus}
        action="Remove member"
        title={`Remove ${member.user.name}?`}
        description="They lose access at once, and the API keys that they made are revoked."
        success="Member removed"
        disabledReason={member.role === "owner" ? notOwner : undefined}
        act={() => api.delete(`${MEMBERS}/{member}`, { params: { organization, member: member.id } })}
      />
    );
  const columns: Column<Member>[] = [
    { header: "Person", cell: (member) => <Person person={member.user} isYou={member.user.id === user.id} /> },
    { header: "Joined", width: 150, hideBelow: "sm", cell: (member) => <Time at={member.created_at} /> },
    { header: "Role", width: 124, cell: (member) => <RolePicker member={member} /> },
    menuColumn((member) => member.user.name, remove),
  ];
  const invite = (
    <Button variant="primary" icon={UserPlus} needs="admin" onClick={() => setInviting(true)}>
      Invite
    </Button>
  );
  return (
    <SettingsPage title="Members" description={`A person's role holds in every project of ${name}.`} actions={invite}>
      <Loaded query={members}>
        {(rows) => (
          <Table
            label="Members"
            columns={columns}
            rows={rows.toSorted((a, b) => a.user.name.localeCompare(b.user.name))}
            rowKey={(member) => member.id}
          />
        )}
      </Loaded>
      {!notAdmin && <Invitations />}
      {inviting && <Invite onClose={() => setInviting(false)} />}
    </SettingsPage>
  );
}

function Person({ person: { name, email }, isYou }: { person: Member["user"]; isYou: boolean }): ReactNode {
  return (
    <div className="flex items-center gap-3">
      <span
        aria-hidden
        className="grid size-7 shrink-0 place-items-center rounded-full bg-hover font-semibold text-muted text-xs uppercase @max-xl:hidden"
      >
        {[...name][0]}
      </span>
      <TwoLines
        first={
          <>
            {name} {isYou && <Chip className="-mt-0.5 ml-1">You</Chip>}
          </>
        }
        second={email}
      />
    </div>
  );
}

function RolePicker({ member }: { member: Member }): ReactNode {
  const params = { organization: useProject().organization.id, member: member.id };
  const isYou = useSession().user.id === member.user.id;
  const reason = useRoleReason(member.role === "owner" ? "owner" : "admin");
  const headers = { "if-match": member.etag ?? "*" };
  const change = useAction((role: Role) => api.patch(`${MEMBERS}/{member}`, { params, body: { role }, headers }), {
    success: "Role changed",
  });

  async function choose(role: Role): Promise<void> {
    const description = "You cannot take your present role back yourself.";
    const question = { title: `Change your own role to ${ROLE_NAMES[role]}?`, description, action: "Change my role" };
    if (!isYou || (await confirm(question))) change.mutate(role);
  }

  return (
    <Select
      aria-label={`Role of ${member.user.name}`}
      title={reason}
      disabled={Boolean(reason)}
      value={change.isPending ? change.variables : member.role}
      options={useRoleOptions()}
      onValue={choose}
    />
  );
}
