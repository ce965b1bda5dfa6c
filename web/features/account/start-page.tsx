import { Navigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { usualProject } from "../../app/project.ts";
import { SignedIn, useSession } from "../../app/session.tsx";
import { useUrlState } from "../../app/url-state.ts";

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
  const [wanted] = useState(useUrlState()[0].organization);
  const named = session.organizations.filter(({ id }) => id === wanted);
  const organizations = named.length > 0 ? named : session.organizations;
  const project = usualProject({ ...session, organizations });
  if (project) return <Navigate to="/projects/$project" params={project.params} replace />;
  return <Navigate to="/new-project" search={{ organization: organizations[0]?.id }} replace />;
}
