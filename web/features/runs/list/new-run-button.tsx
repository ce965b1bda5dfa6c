import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../../../app/project.ts";
import { ButtonLink } from "../../../components/ui/button.tsx";

/** Its form also saves a suite, so the list of suites calls it by another name. */
export function NewRunButton({ children = "New run" }: { children?: string }): ReactNode {
  const { params } = useProject();
  return (
    <ButtonLink to="/projects/$project/runs/new" params={params} variant="primary" icon={Plus} needs="member">
      {children}
    </ButtonLink>
  );
}
