import type { ReactNode } from "react";
import type { Project } from "../../../../src/core/contracts/project.ts";
import { counted } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { toast } from "../../../components/overlays/toast.tsx";
import { whatStops } from "../../../components/records/used-by.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { SettingsPage } from "../layout.tsx";
import { DeleteCard } from "../parts/delete-card.tsx";
import { FormCard } from "../parts/forms.tsx";
import { Copyable } from "../parts/shown-once.tsx";

const PROJECT = "/projects/{project}";

export function ProjectPage(): ReactNode {
  const { params } = useProject();
  return (
    <SettingsPage title="General" width="form">
      <Loaded query={useApi(PROJECT, { params })}>
        {(project) => (
          <>
            <NameCard project={project} />
            <RetentionCard project={project} />
            <DeleteCard
              noun="project"
              name={project.name}
              description={`${project.used_by?.length ? whatStops(project) : ""} Its runs, traces, datasets, connectors, secrets and API keys go with it. This cannot be undone.`}
              needs="admin"
              remove={() => api.delete(PROJECT, { params })}
            />
          </>
        )}
      </Loaded>
    </SettingsPage>
  );
}

function NameCard({ project: { id, name, etag } }: { project: Project }): ReactNode {
  const { values: body, dirty, bind, save } = useDraft({ name }, etag);
  const action = useAction(() => save((headers) => api.patch(PROJECT, { params: { project: id }, body, headers })), {
    success: "Project renamed",
    inlineError: true,
  });
  return (
    <FormCard
      title="Project"
      submit="Save name"
      needs="admin"
      {...{ action, dirty }}
      after={
        <Part title="Project id, for the API and for --project">
          <Copyable label="project id" text={id} />
        </Part>
      }
    >
      <Field label="Name" name="name">
        <Input required maxLength={200} {...bind("name")} />
      </Field>
    </FormCard>
  );
}

function RetentionCard({ project: { id, retention_days: kept, etag } }: { project: Project }): ReactNode {
  const draft = useDraft({ days: kept ?? undefined }, etag);
  const { values, dirty, bind } = draft;
  const action = useAction(save, { inlineError: true });

  async function save(): Promise<void> {
    const days = values.days ?? null;
    if (days !== null && days < (kept ?? Infinity)) {
      const title = `Delete runs after ${counted(days, "day")}?`;
      const description =
        "Runs and traces that are already older go too, with their results and reviews. This cannot be undone.";
      if (!(await confirm({ title, description, action: "Delete old runs", danger: true }))) return;
    }
    await draft.save((headers) =>
      api.patch(PROJECT, { params: { project: id }, body: { retention_days: days }, headers }),
    );
    toast("Retention saved");
  }

  return (
    <FormCard
      title="Retention"
      description="Finished runs and traces are deleted once they reach this age. A suite's baseline stays."
      submit="Save retention"
      needs="admin"
      {...{ action, dirty }}
    >
      <Field label="Days to keep runs" name="retention_days" hint="Leave it empty to keep them for ever.">
        <NumberInput min={1} max={36_500} placeholder="For ever" className="max-w-40" {...bind("days")} />
      </Field>
    </FormCard>
  );
}
