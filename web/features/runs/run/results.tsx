import type { ReactNode } from "react";
import type { ResultRow } from "../../../../src/core/contracts/result.ts";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { counted } from "../../../../src/core/text.ts";
import { api } from "../../../api/api.ts";
import { searchRows, useLinkedRow } from "../../../api/linked-row.ts";
import { apiQuery } from "../../../api/queries.ts";
import { type RowsQuery, useRowWindow } from "../../../api/row-window.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { useCaseColumn } from "../../../components/results/case-name.ts";
import { FilterBar, FilterChip, FilterSelect, NoMatch } from "../../../components/tables/filters.tsx";
import { VirtualTable } from "../../../components/tables/virtual-table.tsx";
import { Card } from "../../../components/ui/page.tsx";
import { ErrorState, LoadingState } from "../../../components/ui/states.tsx";
import { formatPercent } from "../../../text/numbers.ts";
import { resultColumns } from "./result-columns.tsx";
import { filterOf, NO_FILTER, type RowFilter, STATUS_FILTERS, scoreFilterWords } from "./result-filter.ts";

const ROWS = "/projects/{project}/runs/{run}/rows";

export function Results({ run }: { run: Run }): ReactNode {
  const [url] = useUrlState();
  const filter = filterOf(url);
  const statuses = Object.entries(STATUS_FILTERS).map(([value, label]) => ({ value, label }));
  const tags = (run.figures?.tags ?? []).map(({ tag, pass_rate }) => ({
    value: tag,
    label: `${tag} · ${formatPercent(pass_rate?.value ?? null)}`,
  }));
  if (filter.tag && !tags.some(({ value }) => value === filter.tag))
    tags.push({ value: filter.tag, label: filter.tag });
  const scored = run.evaluators.find(({ id }) => id === filter.evaluator)?.name ?? filter.evaluator;

  return (
    <section aria-label="Results" className="relative mt-2 flex grow flex-col gap-3">
      <FilterBar search="Search results" className="@4xl:pr-28">
        <FilterSelect label="Result" name="status" unset="All results" options={statuses} />
        {tags.length > 0 && <FilterSelect label="Tag" name="tag" unset="All tags" options={tags} />}
        {scoreFilterWords(filter) && (
          <FilterChip names={["score", "expected", "predicted", "field"]}>
            {scored}: {scoreFilterWords(filter)}
          </FilterChip>
        )}
      </FilterBar>
      {/* A new filter starts a new list, at its top. */}
      <Rows key={JSON.stringify([run.id, filter])} run={run} filter={filter} />
    </section>
  );
}

function Rows({ run, filter }: { run: Run; filter: RowFilter }): ReactNode {
  const params = { ...useProject().params, run: run.id };
  const [url, setUrl] = useUrlState();
  const queryOf: RowsQuery<ResultRow> = (page) => apiQuery(ROWS, { params, query: { ...filter, ...page } });
  const { total, error, refetch, rowAt, onRange } = useRowWindow(queryOf);
  const showsIds = useCaseColumn(rowAt(0)) || run.repeats > 1;
  const isCurrent = ({ case_id, id, repeat }: ResultRow): boolean =>
    case_id === url.case && (run.repeats === 1 || (url.result ? String(id) === url.result : repeat === 1));
  const linked = useLinkedRow(url.case !== undefined, async (signal) => {
    if (Object.values(filter).some(Boolean)) return searchRows(queryOf, isCurrent, signal);
    // In the run's own order, a result's id is its index.
    const { items } = await api.get(ROWS, { params, signal, query: { case_id: url.case } });
    return items.find(isCurrent)?.id ?? null;
  });

  function placeholder(): ReactNode {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (total === undefined) return <LoadingState />;
    return <NoMatch title="No results match" names={Object.keys(NO_FILTER)} />;
  }

  return (
    <>
      <p className="absolute top-1.5 right-0 @max-4xl:sr-only text-muted tabular-nums">
        {total !== undefined && counted(total, "result")}
      </p>
      <div className="relative min-h-96 grow">
        {total && !error ? (
          <VirtualTable
            label="Results"
            count={total}
            columns={resultColumns(run, filter, setUrl).filter(({ header, id }) => showsIds || id || header !== "Case")}
            {...{ rowAt, onRange, isCurrent, linked }}
            onOpen={(row) => setUrl({ case: row.case_id, result: String(row.id) })}
            className="absolute inset-x-0 top-0 max-h-full"
          />
        ) : (
          <Card className="p-0">{placeholder()}</Card>
        )}
      </div>
    </>
  );
}
