import { Ban, KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ApiKey } from "../../../../src/core/contracts/identity.ts";
import type { KeyRole } from "../../../../src/core/contracts/roles.ts";
import { exporterVariables } from "../../../../src/core/traces/exporter-variables.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { usePagedList } from "../../../api/paged-list.tsx";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { ConfirmedItem, menuColumn, TimeOr, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { ForAdmins, SettingsPage } from "../layout.tsx";
import { KeyRoleField, ROLE_NAMES } from "../parts/role-field.tsx";
import { ShownOnce } from "../parts/shown-once.tsx";

const KEYS = "/projects/{project}/api-keys";
const DAY_MS = 86_400_000;
const LIFETIMES = [
  { value: "30", label: "In 30 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

export function ApiKeysPage(): ReactNode {
  const [creating, setCreating] = useState(false);
  const create = (
    <Button variant="primary" icon={Plus} needs="admin" onClick={() => setCreating(true)}>
      New key
    </Button>
  );
  return (
    <SettingsPage
      title="API keys"
      description="A key lets CI or a script use this project. It never has more rights than the person who made it."
      actions={create}
    >
      <ForAdmins>
        <Keys create={create} />
      </ForAdmins>
      {creating && <NewKey onClose={() => setCreating(false)} />}
    </SettingsPage>
  );
}

function Keys({ create }: { create: ReactNode }): ReactNode {
  const { params } = useProject();
  const keys = usePagedList(KEYS, { params });
  const revoke = (key: ApiKey): ReactNode =>
    !key.revoked_at && (
      <ConfirmedItem
        icon={Ban}
        action="Revoke key"
        title={`Revoke ${key.name}?`}
        description="Whatever uses it stops working at once. This cannot be undone."
        success="Key revoked"
        act={() => api.delete(`${KEYS}/{api_key}`, { params: { ...params, api_key: key.id } })}
      />
    );
  const columns: Column<ApiKey>[] = [
    {
      header: "Key",
      cell: (key) => (
        <TwoLines first={key.name} second={`Ends in ${key.hint} · by ${key.created_by ?? "the operator"}`} />
      ),
    },
    { header: "Role", width: 100, hideBelow: "sm", cell: (key) => ROLE_NAMES[key.role] },
    { header: "Last used", width: 140, hideBelow: "sm", cell: (key) => <TimeOr at={key.last_used_at}>Never</TimeOr> },
    { header: "Expires", width: 140, hideBelow: "md", cell: (key) => <TimeOr at={key.expires_at}>Never</TimeOr> },
    { header: "Status", width: 108, cell: (key) => <KeyStatus apiKey={key} /> },
    menuColumn((key) => key.name, revoke),
  ];
  const empty = (
    <EmptyState icon={KeyRound} title="No API keys yet" action={create}>
      Make one to run suites from CI or from the command line.
    </EmptyState>
  );
  return (
    <Loaded query={keys}>
      {(rows) => <Table label="API keys" {...{ columns, rows, empty }} rowKey={(key) => key.id} footer={keys.more} />}
    </Loaded>
  );
}

function KeyStatus({ apiKey: { revoked_at, expires_at } }: { apiKey: ApiKey }): ReactNode {
  if (revoked_at) return <StatusChip status="cancelled">Revoked</StatusChip>;
  if (expires_at && Date.parse(expires_at) <= Date.now()) return <StatusChip status="inactive">Expired</StatusChip>;
  return <StatusChip status="active" />;
}

function NewKey({ onClose }: { onClose(): void }): ReactNode {
  const { params } = useProject();
  const { values, bind } = useDraft({ name: "", role: "member" as KeyRole, days: "90" });
  const { name, role, days } = values;
  const action = useAction(
    () => {
      const expires_at = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : null;
      return api.post(KEYS, { params, body: { name, role, expires_at } });
    },
    { inlineError: true },
  );
  if (action.data) {
    const command = `export PLUMBLINE_API_KEY=${action.data.key}\nplumbline run suite.yaml --url ${location.origin} \\\n  --project ${params.project}`;
    const examples: Partial<Record<KeyRole, [string, string]>> = {
      ingest: ["Send traces with it", exporterVariables(location.origin, action.data.key)],
      member: ["Run a suite with it", command],
      admin: ["Run a suite with it", command],
    };
    return (
      <ShownOnce
        title="Copy your key"
        description="It is shown only this once. Keep it with your other secrets."
        values={[["API key", action.data.key]]}
        example={examples[role]}
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog title="New API key" submit="Create key" {...{ action, onClose }}>
      <Field label="Name" name="name" hint="Say what will use it, so that you know what revoking it breaks.">
        <Input required autoFocus maxLength={200} placeholder="Pull request checks" {...bind("name")} />
      </Field>
      <KeyRoleField {...bind("role")} />
      {role === "member" && <Notice>A suite file that defines its own connector or judge needs an admin's key.</Notice>}
      <Field label="Expires" name="expires_at">
        <Select options={LIFETIMES} {...bind("days")} />
      </Field>
    </FormDialog>
  );
}
