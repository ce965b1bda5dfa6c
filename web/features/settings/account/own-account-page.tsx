import type { ReactNode } from "react";
import { useAction } from "../../../api/action.ts";
import { callAuth } from "../../../api/auth.ts";
import { useApi } from "../../../api/queries.ts";
import { useSession } from "../../../app/session.tsx";
import { useUrlState } from "../../../app/url-state.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { Button, ButtonLink } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { NewPasswordField } from "../../account/fields.tsx";
import { SettingsPage } from "../layout.tsx";
import { ActionCard, FormCard } from "../parts/forms.tsx";

export function OwnAccountPage(): ReactNode {
  const { user } = useSession();
  const options = useApi("/sign-in-options", {}).data;
  return (
    <SettingsPage title="Account" width="form">
      {options?.needs_setup && !user.has_password ? (
        <ActionCard
          title="Finish setting up"
          description="You came in by a one-time link. Add your email and a password to come back."
        >
          <ButtonLink to="/setup" variant="primary">
            Finish set-up
          </ButtonLink>
        </ActionCard>
      ) : (
        <ProfileCard />
      )}
      {user.has_password && <PasswordCard />}
      {options && options.providers.length > 0 && <ProvidersCard providers={options.providers} />}
    </SettingsPage>
  );
}

function ProfileCard(): ReactNode {
  const { name, email } = useSession().user;
  const { values, dirty, bind } = useDraft({ name });
  const action = useAction(() => callAuth("update-user", values), { success: "Name saved", inlineError: true });
  return (
    <FormCard
      title="Profile"
      description="Your name appears on reviews, runs and in the audit log."
      submit="Save name"
      {...{ action, dirty }}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Your name" name="name">
          <Input required autoComplete="name" maxLength={200} {...bind("name")} />
        </Field>
        <Field label="Email">
          <Input disabled value={email} />
        </Field>
      </div>
    </FormCard>
  );
}

function PasswordCard(): ReactNode {
  const { values, dirty, bind, reset } = useDraft({ currentPassword: "", newPassword: "" });
  const action = useAction(() => callAuth("change-password", values), {
    success: "Password changed",
    inlineError: true,
    onDone: reset,
  });
  return (
    <FormCard
      title="Password"
      description="Changing it signs you out everywhere else."
      submit="Change password"
      {...{ action, dirty }}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Current password">
          <Input type="password" required autoComplete="current-password" {...bind("currentPassword")} />
        </Field>
        <NewPasswordField label="New password" {...bind("newPassword")} />
      </div>
    </FormCard>
  );
}

function ProvidersCard({ providers }: { providers: { id: string; name: string }[] }): ReactNode {
  const [{ linked, error }] = useUrlState();
  const link = useAction(async (provider: string) => {
    const here = location.pathname;
    const body = {
      provider,
      callbackURL: `${here}?${new URLSearchParams({ linked: provider })}`,
      errorCallbackURL: here,
    };
    location.assign((await callAuth<{ url: string }>("link-social", body)).url);
  });
  const linkedName = providers.find(({ id }) => id === linked)?.name;
  return (
    <ActionCard
      title="Single sign-on"
      description="Link a provider to sign in through it. It must know you by the same email."
    >
      {providers.map(({ id, name }) => (
        <Button key={id} loading={link.isPending && link.variables === id} onClick={() => link.mutate(id)}>
          Link {name}
        </Button>
      ))}
      {linkedName && (
        <Notice tone="pass" className="basis-full">
          You can now sign in with {linkedName}.
        </Notice>
      )}
      {error && (
        <Notice tone="fail" className="basis-full">
          The provider was not linked. Check that your account there has the same email, and try again.
        </Notice>
      )}
    </ActionCard>
  );
}
