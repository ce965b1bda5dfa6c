import type { ComponentProps, ReactNode } from "react";
import { useProject } from "../../app/project.ts";
import { Page } from "../../components/ui/page.tsx";
import { TabLink, TabNav } from "../../components/ui/tabs.tsx";

export function TracesLayout({ children, ...page }: Omit<ComponentProps<typeof Page>, "title">): ReactNode {
  const { params } = useProject();
  return (
    <Page title="Traces" width="full" {...page}>
      <div className="-mt-3 flex flex-col gap-4">
        <TabNav label="Traces and monitors">
          <TabLink to="/projects/$project/traces" params={params}>
            All traces
          </TabLink>
          <TabLink to="/projects/$project/monitors" params={params}>
            Monitors
          </TabLink>
        </TabNav>
        {children}
      </div>
    </Page>
  );
}
