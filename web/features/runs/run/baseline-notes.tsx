import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Baseline } from "../../../../src/core/contracts/baseline.ts";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { reviewedSince } from "../../../../src/core/verdict/reviewed-since.ts";
import { apiQuery, useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Notice } from "../../../components/ui/notice.tsx";

/** The suite's latest approval, if it was of this run. */
export function useOwnApproval(run: Run): Baseline | undefined {
  const { params } = useProject();
  const latest = useApi("/projects/{project}/baselines", { params, query: { suite: run.suite.id, limit: 1 } }).data
    ?.items[0];
  return (latest?.updated_from?.at(-1) ?? latest?.run_id) === run.id ? latest : undefined;
}

/** What approving this run gave up or why that failed, and why Compare may disagree with its verdict. */
export function BaselineNotes({ run }: { run: Run }): ReactNode {
  const { params } = useProject();
  const approval = useOwnApproval(run);
  const baseRun = run.verdict?.baseline?.run_id;
  const base = useQuery({
    ...apiQuery("/projects/{project}/runs/{run}", { params: { ...params, run: baseRun ?? "" } }),
    enabled: Boolean(baseRun),
  });
  const reviewed = reviewedSince(base.data, run);
  const givenUp = approval?.status === "active" ? (approval.warnings ?? []) : [];
  return (
    <>
      {approval?.failure && <Notice tone="fail">{approval.failure.message}</Notice>}
      {givenUp.length > 0 && (
        <Notice tone="warn" title="What approving it gave up">
          {givenUp.join(" ")}
        </Notice>
      )}
      {reviewed && <Notice>{reviewed}</Notice>}
    </>
  );
}
