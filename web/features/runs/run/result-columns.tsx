import { UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { ResultRow } from "../../../../src/core/contracts/result.ts";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { ownScores } from "../../../../src/core/reports/own-checks.ts";
import type { UrlState } from "../../../app/url-state.ts";
import { ScoreChip, StatusChip } from "../../../components/results/status.tsx";
import type { Column } from "../../../components/tables/table.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { formatDuration } from "../../../text/numbers.ts";
import type { RowFilter } from "./result-filter.ts";

const SCORES_THAT_FIT = 4;

type Sort = NonNullable<Column<ResultRow>["sort"]>;

export function resultColumns(run: Run, filter: RowFilter, setUrl: (changes: UrlState) => void): Column<ResultRow>[] {
  /** The first click shows the worst first, the second the best, and the third restores the dataset's order. */
  function sortBy(sort: "latency" | "value", worstFirst: "asc" | "desc", evaluator = filter.evaluator): Sort {
    const sameEvaluator = evaluator === filter.evaluator;
    const order = filter.sort === sort && sameEvaluator ? (filter.order ?? "asc") : undefined;
    const reversed = worstFirst === "asc" ? "desc" : "asc";
    const next = order === undefined ? worstFirst : order === worstFirst ? reversed : undefined;
    return {
      direction: order && (order === "asc" ? "ascending" : "descending"),
      onToggle: () =>
        setUrl({ sort: next && sort, order: next, evaluator, ...(!sameEvaluator && { score: undefined }) }),
    };
  }

  const scores = run.evaluators.map(
    ({ id, name }): Column<ResultRow> => ({
      id: `score:${id}`,
      header: name,
      width: 120,
      hideBelow: "md",
      sort: sortBy("value", "asc", id),
      cell: (row) => <Mark mark={Object.hasOwn(row.scores, id) ? row.scores[id] : undefined} />,
    }),
  );

  if (run.checks) {
    scores.push({
      header: "Own checks",
      width: 170,
      hideBelow: "md",
      cell: (row) => <OwnMarks marks={ownScores(run, row.scores)} />,
    });
  }

  // With many scores the table scrolls sideways anyway, and the texts need not be squeezed.
  const textWidth = scores.length > SCORES_THAT_FIT ? 240 : undefined;
  return [
    { header: "Result", width: 112, cell: (row) => <StatusChip status={row.status} /> },
    {
      header: "Case",
      width: 136,
      hideBelow: "md",
      cell: (row) => (
        <span title={row.case_id} className="text-muted">
          {row.case_id}
          {run.repeats > 1 && ` · ${row.repeat}`}
        </span>
      ),
    },
    { header: "Input", width: textWidth, cell: (row) => <bdi>{row.input}</bdi> },
    {
      header: "Answer",
      width: textWidth,
      hideBelow: "sm",
      cell: (row) =>
        row.error ? (
          <span className="text-warn">{row.error.message}</span>
        ) : (
          <bdi className="text-muted">{row.actual_output}</bdi>
        ),
    },
    ...scores,
    {
      header: "Latency",
      width: 92,
      align: "right",
      hideBelow: "md",
      sort: sortBy("latency", "desc"),
      cell: (row) => <span className="text-muted">{formatDuration(row.latency_ms)}</span>,
    },
  ];
}

/** Names the checks that did not pass. */
function OwnMarks({ marks }: { marks: [id: string, ResultRow["scores"][string]][] }): ReactNode {
  if (marks.length === 0) return <span className="text-faint">–</span>;
  const faults = marks.filter(([, { status }]) => status === "failed" || status === "errored");
  const passed = marks.filter(([, { status }]) => status === "passed").length;
  const names = faults.map(([id]) => id).join(", ");
  const tone = faults.some(([, { status }]) => status === "failed") ? "fail" : faults.length > 0 ? "warn" : "pass";
  return (
    <span title={names} className="flex items-center gap-1.5">
      <Chip tone={tone}>
        {passed} of {marks.length}
      </Chip>
      <span className="truncate text-muted">{names}</span>
    </span>
  );
}

function Mark({ mark }: { mark: ResultRow["scores"][string] | undefined }): ReactNode {
  if (!mark) return <span className="text-faint">–</span>;
  return (
    <span className="flex items-center gap-1">
      <ScoreChip score={mark} />
      {mark.reviewed && <UserCheck role="img" aria-label="Reviewed" className="size-3.5 text-accent-ink" />}
    </span>
  );
}
