import { GitCompareArrows, ListChecks, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { RunStatus } from "../../../../src/core/contracts/run.ts";
import { usePagedList } from "../../../api/paged-list.tsx";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { oneOf, useUrlState } from "../../../app/url-state.ts";
import { Select } from "../../../components/forms/input.tsx";
import { STATUSES } from "../../../components/results/status.tsx";
import { Button, ButtonLink } from "../../../components/ui/button.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { isWorking, listRefreshMs } from "../run-state.ts";
import { NewRunButton, RunsLayout } from "./runs-layout.tsx";
import { RunsTable } from "./runs-table.tsx";

const RUN_STATUSES: RunStatus[] = ["running", "queued", "paused", "completed", "cancelled"];

export function RunsPage(): ReactNode {
  const { params } = useProject();
  const [url, setUrl] = useUrlState();
  const status = oneOf(url.status, RUN_STATUSES);
  const suites = useApiList("/projects/{project}/suites", { params }).data ?? [];
  const runs = usePagedList(
    "/projects/{project}/runs",
    { params, query: { suite: url.suite, status, limit: 50 } },
    (shown) => listRefreshMs(shown.some(isWorking)),
  );

  const empty =
    url.suite || status ? (
      <EmptyState
        icon={SearchX}
        title="No runs match"
        action={<Button onClick={() => setUrl({ suite: undefined, status: undefined })}>Clear filters</Button>}
      />
    ) : (
      <EmptyState icon={ListChecks} title="No runs yet" action={<NewRunButton />}>
        A run sends a dataset through your system and scores every answer.
      </EmptyState>
    );

  return (
    <RunsLayout>
      <div className="flex flex-wrap gap-2">
        <Select
          aria-label="Suite"
          className="w-44 max-sm:grow"
          value={url.suite ?? ""}
          onValue={(suite) => setUrl({ suite: suite || undefined })}
          options={[{ value: "", label: "All suites" }, ...suites.map(({ id, name }) => ({ value: id, label: name }))]}
        />
        <Select
          aria-label="State"
          className="w-36"
          value={status ?? ""}
          onValue={(value) => setUrl({ status: value || undefined })}
          options={[
            { value: "", label: "Any state" },
            ...RUN_STATUSES.map((value) => ({ value, label: STATUSES[value].word })),
          ]}
        />
        <ButtonLink to="/projects/$project/compare" params={params} icon={GitCompareArrows} className="sm:ml-auto">
          Compare runs
        </ButtonLink>
      </div>
      <Loaded query={runs}>{(rows) => <RunsTable runs={rows} empty={empty} footer={runs.more} />}</Loaded>
    </RunsLayout>
  );
}
