import type { ReactNode } from "react";
import type { SuiteOverview } from "../../../src/core/contracts/comparison.ts";
import { usePagedList } from "../../api/paged-list.tsx";
import { useProject } from "../../app/project.ts";
import { Page } from "../../components/ui/page.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { NewRunButton } from "../runs/list/new-run-button.tsx";
import { listRefreshMs } from "../runs/run-state.ts";
import { FirstSteps } from "./first-steps.tsx";
import { Obstacles } from "./obstacles.tsx";
import { RecentRuns } from "./recent-runs.tsx";
import { SuiteCard } from "./suite-card.tsx";

/** Suites that ran last come first. */
function byLatestRun(a: SuiteOverview, b: SuiteOverview): number {
  const latest = ({ open_run, trend }: SuiteOverview): number => open_run?.number ?? trend.at(-1)?.number ?? 0;
  return latest(b) - latest(a);
}

export function HomePage(): ReactNode {
  const { params } = useProject();
  const suites = usePagedList("/projects/{project}/overview", { params }, (shown) =>
    listRefreshMs(shown.some(({ open_run }) => open_run && open_run.status !== "paused")),
  );
  const newRun = Boolean(suites.data?.length) && <NewRunButton />;
  return (
    <Page title="Home" actions={newRun}>
      <Loaded query={suites}>
        {(all) =>
          all.length === 0 ? (
            <FirstSteps />
          ) : (
            <div className="flex flex-col gap-4">
              <Obstacles />
              {all.toSorted(byLatestRun).map((suite) => (
                <SuiteCard key={suite.id} suite={suite} />
              ))}
              {suites.more}
              <RecentRuns />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
