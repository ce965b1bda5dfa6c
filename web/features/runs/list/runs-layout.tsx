import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../../../app/project.ts";
import { ButtonLink } from "../../../components/ui/button.tsx";
import { Page } from "../../../components/ui/page.tsx";
import { TabLink, TabNav } from "../../../components/ui/tabs.tsx";
import { ImportButton } from "../import/import-button.tsx";

export function NewRunButton(): ReactNode {
  const { params } = useProject();
  return (
    <ButtonLink to="/projects/$project/runs/new" params={params} variant="primary" icon={Plus} needs="member">
      New run
    </ButtonLink>
  );
}

export function RunsLayout({
  action = (
    <>
      <ImportButton />
      <NewRunButton />
    </>
  ),
  children,
}: {
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { params } = useProject();
  return (
    <Page title="Runs" actions={action} width="full">
      <div className="-mt-3 flex flex-col gap-4">
        <TabNav label="Runs and suites">
          <TabLink to="/projects/$project/runs" params={params}>
            All runs
          </TabLink>
          <TabLink to="/projects/$project/suites" params={params}>
            Suites
          </TabLink>
          <TabLink to="/projects/$project/experiments" params={params}>
            Experiments
          </TabLink>
        </TabNav>
        {children}
      </div>
    </Page>
  );
}
