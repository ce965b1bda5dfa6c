import { Outlet, useLocation, useParams } from "@tanstack/react-router";
import { PanelLeft } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Modal } from "../../components/overlays/dialog.tsx";
import { Button } from "../../components/ui/button.tsx";
import { RoleContext } from "../../components/ui/role.ts";
import { MissingPage } from "../dead-ends.tsx";
import { ProjectContext, projectsOf, rememberProject } from "../project.ts";
import { Search } from "../search/search.tsx";
import { SignedIn, useSession } from "../session.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { GlobalShortcuts } from "./global-shortcuts.tsx";
import { Navigation } from "./navigation.tsx";
import { ProjectSwitcher } from "./project-switcher.tsx";
import { SetupReminder } from "./setup-reminder.tsx";

export function ProjectShell(): ReactNode {
  return (
    <SignedIn>
      <Frame />
    </SignedIn>
  );
}

function Frame(): ReactNode {
  const { project: id } = useParams({ from: "/projects/$project" });
  const session = useSession();
  const project = useMemo(() => projectsOf(session).find((one) => one.id === id), [session, id]);
  const main = useRef<HTMLElement>(null);
  useEffect(() => project && rememberProject(project.id), [project]);
  if (!project) return <MissingPage />;

  return (
    <ProjectContext value={project}>
      <RoleContext value={project.organization.role}>
        <div className="flex h-dvh overflow-hidden max-md:flex-col">
          <header className="flex shrink-0 gap-1 p-2 max-md:items-center max-md:border-b md:w-56 md:flex-col md:gap-3">
            <Button onClick={() => main.current?.focus()} className="fixed z-50 not-focus:-translate-y-16">
              Skip to the page
            </Button>
            <PhoneNavigation />
            <ProjectSwitcher />
            <Navigation className="min-h-0 grow overflow-y-auto max-md:hidden" />
            <SetupReminder />
            <AccountMenu />
          </header>
          <main
            ref={main}
            tabIndex={-1}
            className="min-h-0 min-w-0 grow overflow-hidden bg-surface outline-none md:my-2 md:mr-2 md:rounded-lg md:border md:shadow-control"
          >
            <Outlet />
          </main>
        </div>
        <GlobalShortcuts owner={main} />
        <Search />
      </RoleContext>
    </ProjectContext>
  );
}

function PhoneNavigation(): ReactNode {
  const { pathname } = useLocation();
  const [openAt, setOpenAt] = useState<string>();
  const close = (): void => setOpenAt(undefined);
  return (
    <>
      <Button
        variant="ghost"
        icon={PanelLeft}
        aria-label="Open the menu"
        onClick={() => setOpenAt(pathname)}
        className="w-9 px-0 md:hidden"
      />
      {openAt === pathname && (
        <Modal title="Menu" onClose={close} className="inset-y-0 left-0 w-72 animate-fade border-r">
          <Navigation className="-mx-2" onGo={close} />
        </Modal>
      )}
    </>
  );
}
