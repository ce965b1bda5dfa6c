import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { apiQuery, useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Part } from "../../components/overlays/drawer.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { ReviewableScore } from "../runs/result/review.tsx";

const RUN = "/projects/{project}/runs/{run}";

/** The scores that failed a case in a run, with their reasons, ready to be overruled. */
export function Failures({ runId, caseId }: { runId: string; caseId: string }): ReactNode {
  const params = { ...useProject().params, run: runId };
  const run = useApi(RUN, { params }).data;
  const rows = useApi(`${RUN}/rows`, { params, query: { case_id: caseId, status: "failed", limit: 1 } });
  const id = rows.data?.items[0]?.id;
  const detail = useQuery({
    ...apiQuery(`${RUN}/results/{result}`, { params: { ...params, result: String(id) } }),
    enabled: id !== undefined,
  });
  if (!run || rows.data?.total === 0) return null;
  return (
    <Part title={`Why it fails in run #${run.number}`}>
      <Loaded query={rows.error ? { ...rows, data: undefined } : detail}>
        {(result) =>
          Object.entries(result.scores)
            .filter(([, { status, review }]) => status === "failed" || review)
            .map(([evaluator, score]) => (
              <ReviewableScore key={`${result.id}:${evaluator}`} result={result.id} {...{ run, evaluator, score }} />
            ))
        }
      </Loaded>
    </Part>
  );
}
