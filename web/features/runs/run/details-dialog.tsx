import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Run, Selection } from "../../../../src/core/contracts/run.ts";
import { asText } from "../../../../src/core/json.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { useProject } from "../../../app/project.ts";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { Code, Facts } from "../../../components/ui/blocks.tsx";
import { formatDateTime } from "../../../text/dates.ts";
import { formatTotalCost } from "../../../text/figures.ts";
import { formatDuration } from "../../../text/numbers.ts";

function describeSelection(selection: Selection | null): string {
  const parts = [
    selection?.cases && counted(selection.cases.length, "named case"),
    selection?.tags && `tagged ${selection.tags.join(" or ")}`,
    selection?.limit && `the first ${formatCount(selection.limit)}`,
  ];
  return parts.filter(Boolean).join(", ") || "All";
}

/** What the run froze when it started, and what it measured beyond the headline. */
export function DetailsDialog({ run, onClose }: { run: Run; onClose(): void }): ReactNode {
  const { params } = useProject();
  const { figures, dataset, judge } = run;
  const latency = figures?.latency_ms;
  const percentiles = (["p50", "p90", "p95", "p99"] as const).map(
    (name) => `${name} ${formatDuration(latency?.[name].value ?? null)}`,
  );
  const variables = Object.entries(run.variables).map(([name, value]) => `${name} = ${asText(value)}`);
  const source = run.rescored_from && (
    <Link to="/projects/$project/runs/$run" params={{ ...params, run: run.rescored_from }} className="link">
      An earlier run
    </Link>
  );
  return (
    <Dialog size="md" title={`Run #${run.number}`} onClose={onClose}>
      <Facts
        facts={[
          ["Suite", run.suite.name],
          ["Connector", run.connector.id || run.connector.logged ? run.connector.name : "Defined in the suite"],
          ["Dataset", `${dataset.name}, version ${dataset.version}`],
          ["Cases", describeSelection(run.selection)],
          ["Variables", variables.join(", ") || null],
          ["Judge", judge && `${judge.model} (${judge.provider})`],
          ["Answers from", source],
          ["Repeats", run.repeats],
          ["Calls at once", run.concurrency],
          ["Extra attempts", run.extra_attempts_allowed ? formatCount(run.progress.extra_attempts) : "Turned off"],
          ["Flaky cases", figures && formatCount(figures.cases.flaky)],
          ["Latency", latency && percentiles.join(" · ")],
          ["Tokens", figures?.tokens.sum ? formatCount(figures.tokens.sum) : null],
          ["Endpoint cost", figures && formatTotalCost(figures.cost_usd)],
          ["Judge cost", figures && judge && formatTotalCost(figures.judge_cost_usd)],
          ["Started", `${formatDateTime(run.created_at)}, by ${run.started_by.name}`],
          ["Finished", run.finished_at && formatDateTime(run.finished_at)],
          ["Id", <Code key="id">{run.id}</Code>],
        ]}
      />
    </Dialog>
  );
}
