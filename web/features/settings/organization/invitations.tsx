import { Link2, MailX } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CreatedInvitation, Invitation } from "../../../../src/core/contracts/identity.ts";
import type { Role } from "../../../../src/core/contracts/roles.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { MenuItem } from "../../../components/overlays/menu.tsx";
import { ConfirmedItem, menuColumn } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { formatDateTime } from "../../../text/dates.ts";
import { ROLE_NAMES, RoleField } from "../parts/role-field.tsx";
import { ShownOnce } from "../parts/shown-once.tsx";

const INVITATIONS = "/organizations/{organization}/invitations";

export function Invitations(): ReactNode {
  const params = { organization: useProject().organization.id };
  const invitations = useApiList(INVITATIONS, { params });
  const [renewed, setRenewed] = useState<CreatedInvitation>();
  const renew = useAction(({ email, role }: Invitation) => api.post(INVITATIONS, { params, body: { email, role } }), {
    onDone: setRenewed,
  });
  const menu = (invitation: Invitation): ReactNode => (
    <>
      <MenuItem icon={Link2} onSelect={() => renew.mutate(invitation)}>
        Replace the link
      </MenuItem>
      <ConfirmedItem
        icon={MailX}
        action="Withdraw invitation"
        title={`Withdraw the invitation to ${invitation.email}?`}
        description="Their link stops working."
        success="Invitation withdrawn"
        act={() => api.delete(`${INVITATIONS}/{invitation}`, { params: { ...params, invitation: invitation.id } })}
      />
    </>
  );
  const columns: Column<Invitation>[] = [
    { header: "Email", cell: ({ email }) => <span className="font-medium">{email}</span> },
    { header: "Expires", width: 150, hideBelow: "sm", cell: ({ expires_at }) => <Time at={expires_at} /> },
    { header: "Role", width: 124, cell: ({ role }) => ROLE_NAMES[role] },
    menuColumn(({ email }) => email, menu),
  ];
  const empty = (
    <p className="px-4 py-6 text-center text-muted">None are open. Choose Invite to make a link for a colleague.</p>
  );
  return (
    <Section title="Invitations">
      <Loaded query={invitations}>
        {(rows) => (
          <Table label="Invitations" {...{ columns, rows, empty }} rowKey={({ id }) => id} shortcuts={false} />
        )}
      </Loaded>
      {renewed && <InvitationLink invitation={renewed} onClose={() => setRenewed(undefined)} />}
    </Section>
  );
}

export function Invite({ onClose }: { onClose(): void }): ReactNode {
  const params = { organization: useProject().organization.id };
  const { values: body, bind } = useDraft({ email: "", role: "member" as Role });
  const action = useAction(() => api.post(INVITATIONS, { params, body }), { inlineError: true });
  if (action.data) return <InvitationLink invitation={action.data} onClose={onClose} />;
  return (
    <FormDialog
      title="Invite someone"
      description="You get a link to pass on to them."
      submit="Create link"
      {...{ action, onClose }}
    >
      <Field label="Email" name="email">
        <Input type="email" required autoFocus placeholder="name@example.com" {...bind("email")} />
      </Field>
      <RoleField {...bind("role")} />
    </FormDialog>
  );
}

function InvitationLink({
  invitation: { email, url, expires_at },
  onClose,
}: {
  invitation: CreatedInvitation;
  onClose(): void;
}): ReactNode {
  return (
    <ShownOnce
      title={`Send this link to ${email}`}
      description={`It works once, until ${formatDateTime(expires_at)}. Copy it now: it is not shown again, and no mail is sent.`}
      values={[["Invitation link", url]]}
      onClose={onClose}
    />
  );
}
