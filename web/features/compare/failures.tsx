import type { ReactNode } from "react";
import type { Run } from "../../../src/core/contracts/run.ts";
import { useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Part } from "../../components/overlays/drawer.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { ReviewableScore } from "../runs/result/review.tsx";

const RUN = "/projects/{project}/runs/{run}";

/** The scores that failed a case in a run, with their reasons, ready to be overruled, and those that have been. */
export function Failures({ runId, caseId }: { runId: string; caseId: string }): ReactNode {
  const params = { ...useProject().params, run: runId };
  const run = useApi(RUN, { params }).data;
  const rows = useApi(`${RUN}/rows`, { params, query: { case_id: caseId } });
  const items = rows.data?.items ?? [];
  const reviewed = items.find(({ scores }) => Object.values(scores).some((score) => score.reviewed));
  const failed = items.find(({ status }) => status === "failed");
  const shown = [...new Set([reviewed, failed])].filter((row) => row !== undefined);
  if (!run || (rows.data && shown.length === 0)) return null;
  return (
    <Part title={failed || !rows.data ? `Why it fails in run #${run.number}` : `Reviewed in run #${run.number}`}>
      <Loaded query={rows}>{() => shown.map(({ id }) => <Scores key={id} run={run} id={id} />)}</Loaded>
    </Part>
  );
}

function Scores({ run, id }: { run: Run; id: number }): ReactNode {
  const params = { ...useProject().params, run: run.id, result: String(id) };
  return (
    <Loaded query={useApi(`${RUN}/results/{result}`, { params })}>
      {({ scores }) =>
        Object.entries(scores)
          .filter(([, { status, review }]) => status === "failed" || review)
          .map(([evaluator, score]) => <ReviewableScore key={evaluator} result={id} {...{ run, evaluator, score }} />)
      }
    </Loaded>
  );
}
