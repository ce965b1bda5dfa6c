import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { CatalogEntry } from "../../../../src/core/contracts/evaluator.ts";
import { useProject } from "../../../app/project.ts";
import { useListSearch } from "../../../components/tables/list-search.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { NEED_NAMES, NeedChips } from "../needs.tsx";

const CATEGORIES: Record<CatalogEntry["category"], string> = {
  answer: "Answer quality",
  retrieval: "Retrieval",
  check: "Checks without a judge",
  safety: "Safety",
  agent: "Tools",
  conversation: "Conversations",
  custom: "Write your own",
};

export function Catalog({ entries }: { entries: CatalogEntry[] }): ReactNode {
  const search = useListSearch("Search the catalog");
  const found = entries.filter(({ name, type, description, category, needs }) =>
    search.matches(name, type, description, CATEGORIES[category], ...needs.map((need) => NEED_NAMES[need])),
  );
  return (
    <div className="flex flex-col gap-6">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        {search.input}
        <p className="text-muted">Each lists what it needs. A case without that data is skipped, never failed.</p>
      </div>
      {Object.entries(CATEGORIES).map(([category, title]) => {
        const members = found.filter((entry) => entry.category === category);
        return (
          members.length > 0 && (
            <Section key={category} title={title}>
              <ul className="grid @4xl:grid-cols-3 @xl:grid-cols-2 gap-3">
                {members.map((entry) => (
                  <MetricCard key={entry.type} entry={entry} />
                ))}
              </ul>
            </Section>
          )
        );
      })}
      {found.length === 0 && search.noMatch}
    </div>
  );
}

function MetricCard({ entry }: { entry: CatalogEntry }): ReactNode {
  const { params } = useProject();
  return (
    <li className="flex min-w-0">
      <Link
        to="/projects/$project/evaluators/new"
        params={params}
        search={{ type: entry.type }}
        className="flex min-w-0 grow flex-col gap-1 rounded-lg border p-3.5 transition-colors hover:border-line-strong hover:bg-subtle"
      >
        <span className="flex items-baseline justify-between gap-3">
          <span className="font-medium">{entry.name}</span>
          <span className="shrink-0 text-faint text-xs tabular-nums">Passes at {entry.threshold}</span>
        </span>
        <span className="mb-2 grow text-muted">{entry.description}</span>
        <NeedChips needs={entry.needs} judge={entry.judge} />
      </Link>
    </li>
  );
}
