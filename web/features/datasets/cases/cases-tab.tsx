import { ListPlus, Plus, SearchX, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CaseRow } from "../../../../src/core/contracts/dataset.ts";
import type { CaseFilter } from "../../../../src/core/datasets/filter.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { searchRows, useLinkedRow } from "../../../api/linked-row.ts";
import { apiQuery } from "../../../api/queries.ts";
import { type RowsQuery, useRowWindow } from "../../../api/row-window.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Select } from "../../../components/forms/input.tsx";
import { SearchInput } from "../../../components/forms/search-input.tsx";
import { VirtualTable } from "../../../components/tables/virtual-table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Card } from "../../../components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "../../../components/ui/states.tsx";
import { DATASET, type DatasetView } from "../dataset-view.ts";
import { confirmRemoval, saveEdit } from "../edit.ts";
import { CaseFileDrop } from "../import/case-file-drop.tsx";
import { AddSafetyCases } from "./add-safety-cases.tsx";
import { rowColumns, type Selection } from "./row-columns.tsx";

export function CasesTab({ view, onFile }: { view: DatasetView; onFile(file: File): void }): ReactNode {
  const [url, setUrl] = useUrlState();
  const [selected, setSelected] = useState<string[]>([]);
  const remove = useAction(() => saveEdit(view.params, { remove: selected }), { onDone: () => setSelected([]) });
  const add = (
    <Button icon={Plus} disabledReason={view.readOnlyReason} onClick={() => setUrl({ add: "case", case: undefined })}>
      Add case
    </Button>
  );
  if (view.dataset.version === 0) {
    return (
      <Card className="pb-14">
        <EmptyState
          icon={ListPlus}
          title="No cases yet"
          action={
            <>
              <AddSafetyCases view={view} />
              {add}
            </>
          }
          className="pb-6"
        >
          Write the first one here, or bring them all from a file.
        </EmptyState>
        <div className="mx-auto max-w-lg">
          <CaseFileDrop onFile={onFile} />
        </div>
      </Card>
    );
  }

  async function askToRemove(): Promise<void> {
    if (!(await confirmRemoval(view, selected.length))) return;
    if (url.case !== undefined && selected.includes(url.case)) setUrl({ case: undefined }, { ignoreBlocker: true });
    remove.mutate();
  }

  const filter = { search: url.q, tag: url.tag };
  const counts = { ...(url.tag && { [url.tag]: 0 }), ...view.contents.tags };
  const tags = Object.entries(counts)
    .sort(([first], [second]) => first.localeCompare(second))
    .map(([tag, count]) => ({ value: tag, label: count > 0 ? `${tag} · ${formatCount(count)}` : tag }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <SearchInput label="Search cases" value={url.q} onValue={(q) => setUrl({ q })} />
        {tags.length > 0 && (
          <Select
            aria-label="Tag"
            className="w-36"
            value={url.tag ?? ""}
            onValue={(tag) => setUrl({ tag: tag || undefined })}
            options={[{ value: "", label: "All tags" }, ...tags]}
          />
        )}
        <div className="ml-auto flex flex-wrap items-center gap-2">
          {selected.length > 0 && (
            <>
              <Button variant="ghost" onClick={() => setSelected([])}>
                Clear selection
              </Button>
              <Button icon={Trash2} loading={remove.isPending} onClick={askToRemove} className="text-fail">
                Delete {formatCount(selected.length)}
              </Button>
            </>
          )}
          <AddSafetyCases view={view} />
          {add}
        </div>
      </div>
      {/* A new filter starts a new list, at its top. */}
      <Rows key={JSON.stringify(filter)} {...{ view, filter }} selection={{ selected, setSelected }} />
    </>
  );
}

function Rows({ view, filter, selection }: { view: DatasetView; filter: CaseFilter; selection: Selection }): ReactNode {
  const { params, version, contents } = view;
  const [url, setUrl] = useUrlState();
  const queryOf: RowsQuery<CaseRow> = (page) =>
    apiQuery(`${DATASET}/rows`, { params, query: { version, ...filter, ...page } });
  const { total, error, refetch, rowAt, onRange } = useRowWindow(queryOf);
  const isCurrent = ({ id }: CaseRow): boolean => id === url.case;
  const linked = useLinkedRow(url.case !== undefined, (signal) => searchRows(queryOf, isCurrent, signal));
  if (error || !total) {
    const clear = <Button onClick={() => setUrl({ q: undefined, tag: undefined })}>Clear filters</Button>;
    const none = total === 0 ? <EmptyState icon={SearchX} title="No cases match" action={clear} /> : <LoadingState />;
    return <Card className="p-0">{error ? <ErrorState error={error} onRetry={refetch} /> : none}</Card>;
  }
  return (
    <>
      {(filter.search || filter.tag) && (
        <p role="status" className="text-muted tabular-nums">
          {formatCount(total)} of {counted(contents.case_count, "case")}
        </p>
      )}
      <div className="relative min-h-96 grow">
        <VirtualTable
          label="Cases"
          count={total}
          columns={rowColumns(view, selection)}
          {...{ rowAt, onRange, isCurrent, linked }}
          onOpen={({ id }) => setUrl({ case: id, add: undefined })}
          className="absolute inset-x-0 top-0 max-h-full"
        />
      </div>
    </>
  );
}
