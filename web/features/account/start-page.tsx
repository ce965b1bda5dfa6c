import type { ReactNode } from "react";
import { usualProject } from "../../app/project.ts";
import { Redirect } from "../../app/redirect.tsx";
import { SignedIn, useSession } from "../../app/session.tsx";
import { formatUrlState, useUrlState } from "../../app/url-state.ts";

export function StartPage(): ReactNode {
  return (
    <SignedIn>
      <ToProject />
    </SignedIn>
  );
}

/** Leads to a project, of the organization that the address names if it names one, or else to making the first. */
function ToProject(): ReactNode {
  const session = useSession();
  const [url] = useUrlState();
  const named = session.organizations.filter(({ id }) => id === url.organization);
  const organizations = named.length > 0 ? named : session.organizations;
  const project = usualProject({ ...session, organizations });
  if (project) return <Redirect href={`/projects/${project.id}`} />;
  return <Redirect href={`/new-project${formatUrlState({ organization: organizations[0]?.id })}`} />;
}
