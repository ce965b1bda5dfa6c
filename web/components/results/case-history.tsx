import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { CaseHistoryEntry } from "../../../src/core/contracts/comparison.ts";
import { useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { formatRelative } from "../../text/dates.ts";
import { Part } from "../overlays/drawer.tsx";
import { Tooltip } from "../overlays/tooltip.tsx";
import { TONE_GROUND, TONE_TEXT } from "../ui/chip.tsx";
import { cx } from "../ui/class-names.ts";
import { Skeleton } from "../ui/states.tsx";
import { STATUSES } from "./status.tsx";

function describe({ number, status, flaky, edited, created_at }: CaseHistoryEntry): string {
  const outcome = [status ? STATUSES[status].word : "Not asked", flaky && "flaky", edited && "case since edited"];
  return `Run #${number}, ${formatRelative(created_at)}: ${outcome.filter(Boolean).join(", ")}`;
}

/** How a case fared in its suite's latest runs, oldest first. Each mark opens it in that run. */
export function CaseHistory({ run, caseId }: { run: string; caseId: string }): ReactNode {
  const { params } = useProject();
  const history = useApi("/projects/{project}/runs/{run}/case-history", {
    params: { ...params, run },
    query: { case_id: caseId },
  });
  if (history.data?.items.every(({ run_id }) => run_id === run)) return null;
  return (
    <Part title="This case in the latest runs">
      <div className="flex min-h-6 flex-wrap items-center gap-1">
        {history.error ? (
          <p className="text-muted">{history.error.message}</p>
        ) : (
          !history.data && <Skeleton className="w-40" />
        )}
        {history.data?.items.toReversed().map((entry) => {
          const { tone, icon: Icon } = STATUSES[entry.status ?? "skipped"];
          return (
            <Tooltip key={entry.run_id} content={describe(entry)}>
              <Link
                to="/projects/$project/runs/$run"
                params={{ ...params, run: entry.run_id }}
                search={{ case: entry.status ? caseId : undefined }}
                aria-label={describe(entry)}
                className={cx(
                  "flex h-6 items-center gap-0.5 rounded-md border border-transparent pr-1.5 pl-1 text-xs tabular-nums",
                  TONE_GROUND[tone],
                  TONE_TEXT[tone],
                  entry.flaky && "border-current border-dashed",
                  entry.run_id === run && "border-current",
                )}
              >
                <Icon className="size-3.5 stroke-[2.25]" />#{entry.number}
              </Link>
            </Tooltip>
          );
        })}
      </div>
    </Part>
  );
}
