import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Dependent } from "../../../src/core/contracts/record.ts";
import { useProject } from "../../app/project.ts";

type Used = { used_by?: Dependent[] | undefined };

const NAMED_AT_MOST = 12;

/** Below the project's address. A kind that is not listed is at `KINDs/ID`. */
const PAGES: Record<string, (id: string) => { to: string; search?: object }> = {
  suite: (suite) => ({ to: "runs/new", search: { suite } }),
  connector: (edit) => ({ to: "connectors", search: { edit } }),
  judge: (edit) => ({ to: "settings/judges", search: { edit } }),
  schedule: (edit) => ({ to: "settings/schedules", search: { edit } }),
  trigger: (edit) => ({ to: "settings/triggers", search: { edit } }),
};

export function DependentLink({ dependent: { kind, id, name } }: { dependent: Dependent }): ReactNode {
  const { to, search } = PAGES[kind]?.(id) ?? { to: `${kind}s/${id}` };
  return (
    <Link to={`/projects/${useProject().params.project}/${to}` as "/"} search={search as never} className="link">
      {name}
    </Link>
  );
}

function others({ length }: Dependent[]): string {
  return length > NAMED_AT_MOST ? ` and ${length - NAMED_AT_MOST} more` : "";
}

/** A line for a record's page. */
export function UsedBy({ record: { used_by = [] } }: { record: Used }): ReactNode {
  if (used_by.length === 0) return null;
  return (
    <p className="wrap-anywhere text-muted text-xs">
      Used by{" "}
      {used_by.slice(0, NAMED_AT_MOST).map((dependent, position) => (
        <span key={dependent.id}>
          {position > 0 && ", "}the {dependent.kind} <DependentLink dependent={dependent} />
        </span>
      ))}
      {others(used_by)}.
    </p>
  );
}

/** For the question before a deletion. */
export function whatStops({ used_by = [] }: Used): string {
  const names = used_by.slice(0, NAMED_AT_MOST).map(({ kind, name }) => `the ${kind} "${name}"`);
  return names.length === 0 ? "Nothing else uses it." : `This stops ${names.join(", ")}${others(used_by)}.`;
}
