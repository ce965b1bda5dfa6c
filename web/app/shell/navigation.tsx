import { Link } from "@tanstack/react-router";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { cx } from "../../components/ui/class-names.ts";
import { useProject } from "../project.ts";
import { openSearch } from "../search/search.tsx";
import { DESTINATIONS } from "./destinations.ts";

const GROUPS = [...Map.groupBy(DESTINATIONS, ({ group }) => group)].filter(([group]) => group !== null);

export function Navigation({ className, onGo }: { className: string; onGo?(): void }): ReactNode {
  const { params } = useProject();
  return (
    <nav aria-label="Project" className={cx("flex flex-col gap-4", className)}>
      <button
        type="button"
        aria-keyshortcuts="Control+K"
        onClick={() => {
          onGo?.();
          openSearch();
        }}
        className="-mb-2 flex h-9 items-center gap-2.5 rounded-md border bg-surface px-2 text-muted -outline-offset-2 hover:text-ink md:h-7.5"
      >
        <Search />
        Jump to…
        <kbd className="ml-auto font-sans text-xs max-md:hidden">Ctrl K</kbd>
      </button>
      {GROUPS.map(([group, destinations]) => (
        <div key={group} className="flex flex-col gap-px">
          {group && <p className="px-2 pb-1 font-medium text-faint text-xs">{group}</p>}
          {destinations.map(({ label, to, icon: Icon }) => (
            <Link
              key={to}
              {...{ to, params }}
              activeOptions={{ exact: to === "/projects/$project", includeSearch: false }}
              onClick={onGo}
              className="flex h-9 items-center gap-2.5 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-hover/60 hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:text-ink md:h-7.5"
            >
              <Icon />
              {label}
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}
