import { Link } from "@tanstack/react-router";
import { type ReactNode, useRef, useState } from "react";
import { hasRole } from "../../../src/core/contracts/roles.ts";
import { api } from "../../api/api.ts";
import { projectsOf } from "../../app/project.ts";
import { SignedIn, useSession, useSignOut } from "../../app/session.tsx";
import { useUrlState } from "../../app/url-state.ts";
import { Field, Form } from "../../components/forms/form.tsx";
import { Input } from "../../components/forms/input.tsx";
import { AccountPage } from "./account-page.tsx";
import { useEnter } from "./enter.ts";
import { Submit } from "./fields.tsx";

export function NewProjectPage(): ReactNode {
  return (
    <SignedIn>
      <NewProject />
    </SignedIn>
  );
}

/** In the organization that the address names, or else in a new one. */
function NewProject(): ReactNode {
  const session = useSession();
  const [url] = useUrlState();
  const organization = session.organizations.find(({ id }) => id === url.organization);
  const [organizationName, setOrganizationName] = useState("");
  const [name, setName] = useState("");
  // If only the project is refused, trying again must not make a second organization.
  const made = useRef<string>(undefined);
  const create = useEnter(async () => {
    made.current ??= organization?.id ?? (await api.post("/organizations", { body: { name: organizationName } })).id;
    const params = { organization: made.current };
    return `/projects/${(await api.post("/organizations/{organization}/projects", { params, body: { name } })).id}`;
  });

  if (organization && !hasRole(organization.role, "admin")) {
    const description = `Only admins and owners of ${organization.name} can create a project. Ask one of them.`;
    return <AccountPage title="No project to open" description={description} footer={<WayOut />} />;
  }
  return (
    <AccountPage
      title={organization ? `New project in ${organization.name}` : "Create an organization"}
      description="A project holds the connectors, datasets and runs of one AI system."
      footer={<WayOut />}
    >
      <Form error={create.error} onSubmit={create.mutate}>
        {!organization && (
          <Field label="Organization" hint="Your company or team. Its members share its projects.">
            <Input required autoFocus maxLength={200} value={organizationName} onValue={setOrganizationName} />
          </Field>
        )}
        <Field label="Project">
          <Input
            required
            autoFocus={organization !== undefined}
            maxLength={200}
            placeholder="Support assistant"
            value={name}
            onValue={setName}
          />
        </Field>
        <Submit loading={create.isPending}>Create project</Submit>
      </Form>
    </AccountPage>
  );
}

function WayOut(): ReactNode {
  const signOut = useSignOut();
  return projectsOf(useSession()).length > 0 ? (
    <Link to="/" className="link">
      Back to your project
    </Link>
  ) : (
    <button type="button" className="link" onClick={signOut}>
      Sign out
    </button>
  );
}
