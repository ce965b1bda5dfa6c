import { Link, Outlet, useLocation, useNavigate } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useProject } from "../../app/project.ts";
import { Select } from "../../components/forms/input.tsx";
import { Card, Page } from "../../components/ui/page.tsx";
import { useRoleReason } from "../../components/ui/role.ts";
import { EmptyState } from "../../components/ui/states.tsx";

const ROOT = "/projects/$project/settings";

const LINKS = [
  { group: "Project", label: "General", to: ROOT },
  { group: "Project", label: "Judges", to: `${ROOT}/judges` },
  { group: "Project", label: "Prices", to: `${ROOT}/prices` },
  { group: "Project", label: "Trace data", to: `${ROOT}/traces` },
  { group: "Project", label: "API keys", to: `${ROOT}/api-keys` },
  { group: "Project", label: "Relays", to: `${ROOT}/relays` },
  { group: "Automation", label: "Triggers", to: `${ROOT}/triggers` },
  { group: "Automation", label: "Schedules", to: `${ROOT}/schedules` },
  { group: "Automation", label: "Webhooks", to: `${ROOT}/webhooks` },
  { group: "Team", label: "Organization", to: `${ROOT}/organization` },
  { group: "Team", label: "Members", to: `${ROOT}/members` },
  { group: "Team", label: "Usage", to: `${ROOT}/usage` },
  { group: "Team", label: "Audit log", to: `${ROOT}/audit-log` },
  { group: "You", label: "Account", to: `${ROOT}/account` },
] as const;

const GROUPS = [...new Set(LINKS.map((link) => link.group))];

export function SettingsLayout(): ReactNode {
  const { params } = useProject();
  return (
    <div className="flex h-full">
      <nav aria-label="Settings" className="flex w-46 shrink-0 flex-col border-r max-lg:hidden">
        <p className="flex h-13 shrink-0 items-center border-b px-4 font-semibold text-base">Settings</p>
        <div className="flex flex-col gap-4 overflow-y-auto px-2 py-4">
          {GROUPS.map((group) => (
            <div key={group} className="flex flex-col gap-px">
              <p className="px-2 pb-1 font-semibold text-ink text-xs">{group}</p>
              {LINKS.filter((link) => link.group === group).map(({ label, to }) => (
                <Link
                  key={to}
                  {...{ to, params }}
                  activeOptions={{ exact: to === ROOT, includeSearch: false }}
                  className="flex h-7 items-center rounded-md px-2 text-muted hover:bg-subtle hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:font-medium aria-[current=page]:text-ink"
                >
                  {label}
                </Link>
              ))}
            </div>
          ))}
        </div>
      </nav>
      <div className="min-w-0 grow">
        <Outlet />
      </div>
    </div>
  );
}

/** Stands in for the list of pages where there is no room for it. */
function PagePicker(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const path = useLocation().pathname.replace(params.project, "$project");
  return (
    <Select
      aria-label="Settings page"
      className="shrink-0 lg:hidden"
      value={LINKS.findLast(({ to }) => path.startsWith(to))?.to ?? ROOT}
      options={LINKS.map(({ group, label, to }) => ({ value: to, label: `${group} · ${label}` }))}
      onValue={(to) => navigate({ to, params })}
    />
  );
}

export function SettingsPage({ description, children, ...page }: ComponentProps<typeof Page>): ReactNode {
  return (
    <Page width="full" {...page}>
      {!page.parent && <PagePicker />}
      {description && <p className="-mb-2 max-w-2xl text-muted">{description}</p>}
      {children}
    </Page>
  );
}

/** Keeps what only admins may read from being asked for by anyone else. */
export function ForAdmins({ children }: { children: ReactNode }): ReactNode {
  if (!useRoleReason("admin")) return children;
  return (
    <Card className="p-0">
      <EmptyState icon={Lock} title="Only admins and owners can see this">
        Ask one of them if you need it, or a different role.
      </EmptyState>
    </Card>
  );
}
