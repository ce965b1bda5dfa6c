import { Link, useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Page } from "../../../components/ui/page.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { useActiveBaselines } from "../baselines.ts";
import { ResultDrawer } from "../result/result-drawer.tsx";
import { BaselineChip } from "../run-parts.tsx";
import { BaselineNotes } from "./baseline-notes.tsx";
import { Breakdowns } from "./breakdowns/breakdowns.tsx";
import { Causes } from "./causes.tsx";
import { EvaluatorCards } from "./evaluator-cards.tsx";
import { useLiveRun } from "./live-run.ts";
import { Results } from "./results.tsx";
import { RunActions } from "./run-actions.tsx";
import { RunSummary } from "./run-summary.tsx";

export function RunPage(): ReactNode {
  const { run: id } = useParams({ from: "/projects/$project/runs/$run" });
  const { params } = useProject();
  const [url] = useUrlState();
  const { query, dropped } = useLiveRun(params.project, id);
  const baseline = useActiveBaselines().find(({ run_id }) => run_id === id);
  const loaded = query.data;

  return (
    <Page
      width="full"
      title={loaded ? `#${loaded.number} ${loaded.suite.name}` : "Run"}
      parent={
        <Link to="/projects/$project/runs" params={params} activeOptions={{ exact: true }}>
          Runs
        </Link>
      }
      badges={baseline && <BaselineChip />}
      actions={loaded && <RunActions run={loaded} isBaseline={baseline !== undefined} />}
      aside={loaded && url.case !== undefined && <ResultDrawer run={loaded} caseId={url.case} />}
    >
      <Loaded query={query}>
        {(run) => (
          <div className="flex grow flex-col gap-3">
            <RunSummary run={run} dropped={dropped} brief={url.case !== undefined} />
            {url.case === undefined && <Causes run={run} />}
            {url.case === undefined && <BaselineNotes run={run} />}
            <EvaluatorCards run={run} />
            {url.case === undefined && <Breakdowns run={run} />}
            <Results run={run} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
