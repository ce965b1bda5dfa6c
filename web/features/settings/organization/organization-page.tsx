import type { ReactNode } from "react";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { useEnter } from "../../account/enter.ts";
import { SettingsPage } from "../layout.tsx";
import { DeleteCard } from "../parts/delete-card.tsx";
import { ActionCard, FormCard } from "../parts/forms.tsx";

const ORGANIZATION = "/organizations/{organization}";

export function OrganizationPage(): ReactNode {
  const { id, name } = useProject().organization;
  const params = { organization: id };
  const saved = useApi(ORGANIZATION, { params }).data;
  const { values: body, dirty, bind, save } = useDraft({ name: saved?.name ?? name }, saved?.etag);
  const rename = useAction(() => save((headers) => api.patch(ORGANIZATION, { params, body, headers })), {
    success: "Organization renamed",
    inlineError: true,
  });
  const leave = useEnter(() => api.delete(`${ORGANIZATION}/membership`, { params }).then(() => "/"));
  const leaving = "You lose access to its projects, and the API keys that you made stop working.";

  async function askToLeave(): Promise<void> {
    if (await confirm({ title: `Leave ${name}?`, description: leaving, action: "Leave", danger: true })) leave.mutate();
  }

  return (
    <SettingsPage title="Organization" width="form">
      <FormCard
        title="Profile"
        description="Members, roles and quotas are shared by all of an organization's projects."
        submit="Save name"
        needs="admin"
        action={rename}
        dirty={dirty}
      >
        <Field label="Name" name="name">
          <Input required maxLength={200} {...bind("name")} />
        </Field>
      </FormCard>
      <ActionCard title="Leave this organization" description={leaving}>
        <Button loading={leave.isPending} onClick={askToLeave}>
          Leave organization
        </Button>
        {leave.error && (
          <Notice tone="fail" className="basis-full">
            {leave.error.message}
          </Notice>
        )}
      </ActionCard>
      <DeleteCard
        noun="organization"
        name={name}
        description="Every project in it goes too, with all runs, datasets and secrets. This cannot be undone."
        needs="owner"
        remove={() => api.delete(ORGANIZATION, { params })}
      />
    </SettingsPage>
  );
}
