import type { ReactNode } from "react";
import type { Trigger, TriggerScheme } from "../../../../src/core/contracts/automation.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Pairs } from "../../../components/forms/pairs.tsx";
import { ListInput } from "../../../components/forms/text-inputs.tsx";
import { FormSheet } from "../parts/forms.tsx";
import { SuiteField } from "./shared.tsx";
import { SCHEMES, type TriggerWithSecret } from "./trigger-schemes.tsx";

const TRIGGERS = "/projects/{project}/triggers";
const SCHEME_OPTIONS = Object.entries(SCHEMES).map(([value, { name }]) => ({
  value: value as TriggerScheme,
  label: name,
}));

interface TriggerSheetProps {
  trigger: Trigger | null;
  onCreated(trigger: TriggerWithSecret): void;
  onClose(): void;
}

export function TriggerSheet({ trigger, onCreated, onClose }: TriggerSheetProps): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const draft = useDraft(
    {
      name: trigger?.name ?? "",
      suite: trigger?.suite_id ?? url.suite ?? "",
      scheme: trigger?.scheme ?? "token",
      variables: trigger?.variables ?? [],
      labels: trigger?.labels ?? {},
    },
    trigger?.etag,
  );
  const { values, dirty, bind } = draft;
  const action = useAction(save, {
    success: trigger ? "Trigger saved" : undefined,
    inlineError: true,
    onDone: onClose,
  });

  async function save(): Promise<void> {
    if (!trigger) return onCreated(await api.post(TRIGGERS, { params, body: values }));
    const { scheme: _, ...body } = values;
    const request = { params: { ...params, trigger: trigger.id }, body };
    await draft.save((headers) => api.patch(`${TRIGGERS}/{trigger}`, { ...request, headers }));
  }

  return (
    <FormSheet
      title={trigger?.name ?? "New trigger"}
      description={trigger?.url}
      submit={trigger ? "Save trigger" : "Create trigger"}
      {...{ action, dirty, onClose }}
    >
      <Field label="Name" name="name">
        <Input required autoFocus={!trigger} maxLength={200} placeholder="After each deploy" {...bind("name")} />
      </Field>
      <SuiteField {...bind("suite")} />
      <Field
        label="Sender"
        name="scheme"
        hint={trigger ? "For another kind of sender, make a new trigger." : SCHEMES[values.scheme].hint}
      >
        <Select options={SCHEME_OPTIONS} disabled={trigger !== null} {...bind("scheme")} />
      </Field>
      <Field
        label="Variables that a delivery may set"
        name="variables"
        optional
        hint="Names, with commas between. A delivery's other variables are ignored."
      >
        <ListInput separator={/[\s,;]/} placeholder="host, release" {...bind("variables")} />
      </Field>
      <Pairs name="labels" noun="Label" hint="Put on every run that this trigger starts." {...bind("labels")} />
    </FormSheet>
  );
}
