import { type ReactNode, useState } from "react";
import type { TraceSettings } from "../../../../src/core/contracts/trace.ts";
import { counted } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { ListInput } from "../../../components/forms/text-inputs.tsx";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { toast } from "../../../components/overlays/toast.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { SettingsPage } from "../layout.tsx";
import { FormCard } from "../parts/forms.tsx";

const SETTINGS = "/projects/{project}/trace-settings";

export function TraceSettingsPage(): ReactNode {
  const { params } = useProject();
  return (
    <SettingsPage title="Trace data" width="form">
      <Loaded query={useApi(SETTINGS, { params })}>{(settings) => <SettingsCard settings={settings} />}</Loaded>
      <UserCard />
    </SettingsPage>
  );
}

function SettingsCard({ settings: { etag, ...saved } }: { settings: TraceSettings & { etag?: string } }): ReactNode {
  const { params } = useProject();
  const draft = useDraft({ ...saved, retention_days: saved.retention_days ?? undefined }, etag);
  const { values, dirty, bind } = draft;
  const action = useAction(save, { inlineError: true });

  async function save(): Promise<void> {
    const days = values.retention_days;
    if (days !== undefined && days < (saved.retention_days ?? Infinity)) {
      const title = `Delete traces after ${counted(days, "day")}?`;
      const description = "Traces that are already older go too, with their scores. This cannot be undone.";
      if (!(await confirm({ title, description, action: "Delete old traces", danger: true }))) return;
    }
    await draft.save((headers) => api.put(SETTINGS, { params, body: values, headers }));
    toast("Trace settings saved");
  }

  return (
    <FormCard
      title="What is stored"
      description="Credentials are always masked. What you add here is masked in the spans that arrive from now on."
      submit="Save"
      needs="admin"
      {...{ action, dirty }}
    >
      <Field label="Attributes to mask" name="masked_attributes" hint="A name such as email also covers user.email.">
        <ListInput placeholder="email, phone" {...bind("masked_attributes")} />
      </Field>
      <Field label="Patterns to mask" name="masked_patterns" hint="Regular expressions, one on each line.">
        <ListInput lines separator={/\n/} placeholder={String.raw`\S+@\S+\.\w+`} {...bind("masked_patterns")} />
      </Field>
      <Field
        label="Days to keep traces"
        name="retention_days"
        hint="Left empty, they are kept for as long as runs are."
      >
        <NumberInput min={1} max={36_500} className="max-w-40" {...bind("retention_days")} />
      </Field>
    </FormCard>
  );
}

function UserCard(): ReactNode {
  const { params } = useProject();
  const [user, setUser] = useState("");
  const action = useAction(erase, { inlineError: true });

  async function erase(): Promise<void> {
    const user_id = user.trim();
    const question = { title: `Delete every trace of ${user_id}?`, description: "This cannot be undone." };
    if (!(await confirm({ ...question, action: "Delete traces", danger: true }))) return;
    const { deleted } = await api.post("/projects/{project}/trace-deletions", { params, body: { user_id } });
    toast(`Deleted ${counted(deleted, "trace")}`);
    setUser("");
  }

  return (
    <FormCard
      title="Delete one user's traces"
      description="Cases that were made from them stay in their datasets."
      submit="Delete their traces"
      needs="admin"
      action={action}
      dirty={user.trim() !== ""}
    >
      <Field label="User id" name="user_id">
        <Input required maxLength={200} value={user} onValue={setUser} />
      </Field>
    </FormCard>
  );
}
