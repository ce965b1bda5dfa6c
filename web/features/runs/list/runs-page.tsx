import { GitCompareArrows, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedList } from "../../../api/paged-list.tsx";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { oneOf, useUrlState } from "../../../app/url-state.ts";
import { STATUSES } from "../../../components/results/status.tsx";
import { FilterBar, FilterSelect, NoMatch } from "../../../components/tables/filters.tsx";
import { ButtonLink } from "../../../components/ui/button.tsx";
import { Page } from "../../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { ImportButton } from "../import/import-button.tsx";
import { isWorking, listRefreshMs } from "../run-state.ts";
import { NewRunButton } from "./new-run-button.tsx";
import { RunsTable } from "./runs-table.tsx";

const OUTCOMES = ["fail", "pass", "inconclusive", "invalid"] as const;
const RUN_STATUSES = ["running", "queued", "paused", "completed", "cancelled"] as const;
/** One list has both, as the table's column of verdicts does. */
const STATES = [...OUTCOMES, ...RUN_STATUSES].map((value) => ({ value, label: STATUSES[value].word }));
const FILTERS = ["q", "suite", "status"];

export function RunsPage(): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const suites = useApiList("/projects/{project}/suites", { params }).data ?? [];
  const query = {
    search: url.q?.trim() || undefined,
    suite: url.suite,
    status: oneOf(url.status, RUN_STATUSES),
    outcome: oneOf(url.status, OUTCOMES),
    limit: 50,
  };
  const runs = usePagedList("/projects/{project}/runs", { params, query }, (shown) =>
    listRefreshMs(shown.some(isWorking)),
  );

  const empty = FILTERS.some((name) => url[name]) ? (
    <NoMatch title="No runs match" names={FILTERS} />
  ) : (
    <EmptyState icon={ListChecks} title="No runs yet" action={<NewRunButton />}>
      A run sends a dataset through your system and scores every answer.
    </EmptyState>
  );

  return (
    <Page
      title="Runs"
      width="full"
      actions={
        <>
          <ImportButton />
          <NewRunButton />
        </>
      }
    >
      <div className="flex flex-col gap-3">
        <FilterBar search="Search suites and labels">
          <FilterSelect label="Verdict" name="status" unset="All verdicts" options={STATES} />
          <FilterSelect
            label="Suite"
            name="suite"
            unset="All suites"
            options={suites.map(({ id, name }) => ({ value: id, label: name }))}
          />
          <ButtonLink to="/projects/$project/compare" params={params} icon={GitCompareArrows} className="sm:ml-auto">
            Compare runs
          </ButtonLink>
        </FilterBar>
        <Loaded query={runs}>{(rows) => <RunsTable runs={rows} empty={empty} footer={runs.more} />}</Loaded>
      </div>
    </Page>
  );
}
