import { useNavigate } from "@tanstack/react-router";
import { ChevronsUpDown, Plus } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../components/overlays/menu.tsx";
import { Logo } from "../../components/ui/logo.tsx";
import { useProject } from "../project.ts";
import { useSession } from "../session.tsx";

export function ProjectSwitcher(): ReactNode {
  const { organizations } = useSession();
  const open = useProject();
  const navigate = useNavigate();
  const trigger = (
    <button
      type="button"
      className="flex min-w-0 items-center gap-2.5 rounded-md px-1.5 py-1 text-left hover:bg-hover aria-expanded:bg-hover max-md:mr-auto md:py-1.5"
    >
      <Logo size={26} />
      <span className="sr-only">Switch project: </span>
      <span className="min-w-0 grow">
        <span className="block truncate font-semibold leading-4.5">{open.name}</span>{" "}
        <span className="block truncate text-muted text-xs">{open.organization.name}</span>
      </span>
      <ChevronsUpDown className="size-3.5 text-faint" />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {organizations.map((organization) => (
        <Fragment key={organization.id}>
          <MenuLabel>{organization.name}</MenuLabel>
          {organization.projects.map(({ id, name }) => (
            <MenuItem
              key={id}
              checked={id === open.id}
              onSelect={() => navigate({ to: "/projects/$project", params: { project: id } })}
            >
              {name}
            </MenuItem>
          ))}
          {organization.projects.length === 0 && (
            <MenuItem onSelect={() => navigate({ to: "/new-project", search: { organization: organization.id } })}>
              <span className="text-muted">No projects yet</span>
            </MenuItem>
          )}
          <MenuSeparator />
        </Fragment>
      ))}
      <MenuItem
        icon={Plus}
        needs="admin"
        onSelect={() => navigate({ to: "/new-project", search: { organization: open.organization.id } })}
      >
        New project
      </MenuItem>
      <MenuItem icon={Plus} onSelect={() => navigate({ to: "/new-project" })}>
        New organization
      </MenuItem>
    </Menu>
  );
}
