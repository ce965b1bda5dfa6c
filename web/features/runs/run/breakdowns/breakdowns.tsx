import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Run } from "../../../../../src/core/contracts/run.ts";
import { breakdownTitle, hasBreakdowns } from "../../../../../src/core/reports/breakdown-tables.ts";
import { preferenceCounts } from "../../../../../src/core/verdict/pairwise-verdict.ts";
import { apiQuery } from "../../../../api/queries.ts";
import { useProject } from "../../../../app/project.ts";
import { Disclosure } from "../../../../components/ui/blocks.tsx";
import { ErrorState } from "../../../../components/ui/states.tsx";
import { ConfusionMatrix } from "./confusion-matrix.tsx";
import { FieldAccuracy } from "./field-accuracy.tsx";

/** What the run's `classification`, `json_match` and `pairwise` evaluators found. A click on a count filters the results. */
export function Breakdowns({ run }: { run: Run }): ReactNode {
  const params = { ...useProject().params, run: run.id };
  const { data, error, refetch } = useQuery({
    ...apiQuery("/projects/{project}/runs/{run}/breakdowns", { params }),
    enabled: hasBreakdowns(run),
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  // Of a single field, the evaluator's own card says as much.
  const shown = data?.items.filter((breakdown) => breakdown.kind !== "fields" || breakdown.fields.length > 1);
  return shown?.map((breakdown, index) => (
    <div key={breakdown.evaluator} className="shrink-0 rounded-lg border px-4 py-2">
      <Disclosure summary={breakdownTitle(run, breakdown)} defaultOpen={index === 0}>
        <div className="relative mb-2 max-h-72 overflow-auto">
          {breakdown.kind === "labels" && <ConfusionMatrix {...breakdown} />}
          {breakdown.kind === "fields" && <FieldAccuracy {...breakdown} />}
          {breakdown.kind === "preferences" && <p>{preferenceCounts(breakdown)}</p>}
        </div>
        {breakdown.kind !== "preferences" && breakdown.truncated && (
          <p className="text-faint text-xs">The rarest {breakdown.kind} are not shown.</p>
        )}
      </Disclosure>
    </div>
  ));
}
