import { SearchX } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { ComparedCase, Comparison } from "../../../src/core/contracts/comparison.ts";
import type { CaseGroup } from "../../../src/core/contracts/verdict.ts";
import { GROUP_WORDS } from "../../../src/core/reports/summary.ts";
import { searchRows, useLinkedRow } from "../../api/linked-row.ts";
import { apiQuery } from "../../api/queries.ts";
import { type RowsQuery, useRowWindow } from "../../api/row-window.ts";
import { useProject } from "../../app/project.ts";
import { oneOf, useUrlState } from "../../app/url-state.ts";
import { useCaseColumn } from "../../components/results/case-name.ts";
import { FilterBar, FilterSelect, NoMatch } from "../../components/tables/filters.tsx";
import type { Column } from "../../components/tables/table.tsx";
import { VirtualTable } from "../../components/tables/virtual-table.tsx";
import { Card } from "../../components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "../../components/ui/states.tsx";
import { Tabs } from "../../components/ui/tabs.tsx";
import { AttemptDots, CaseChange } from "./case-change.tsx";
import { DiffText } from "./diff-text.tsx";
import { diffWords, fromFirstDifference } from "./word-diff.ts";

const GROUPS = Object.keys(GROUP_WORDS) as CaseGroup[];

export function Cases({ comparison }: { comparison: Comparison }): ReactNode {
  const [url, setUrl] = useUrlState();
  const { groups, tags } = comparison;
  const group = oneOf(url.group, GROUPS) ?? "broke";
  return (
    <section aria-label="Cases" className="relative mt-1 flex grow flex-col gap-2">
      <FilterBar search="Search cases" className="@5xl:absolute -top-0.5 right-0">
        {tags.length > 0 && (
          <FilterSelect
            label="Tag"
            name="tag"
            unset="All tags"
            options={tags.map(({ tag }) => ({ value: tag, label: tag }))}
          />
        )}
      </FilterBar>
      <Tabs
        label="Groups of cases"
        value={group}
        tabs={GROUPS.map((value) => ({
          value,
          label: GROUP_WORDS[value],
          count: url.tag || url.q ? undefined : groups[value],
        }))}
        onValue={(chosen) => setUrl({ group: chosen, case: undefined })}
        className="grow"
        panelClassName="mt-3 flex min-h-80 grow flex-col pt-0"
      >
        <Rows key={JSON.stringify([comparison.id, group, url.tag, url.q])} comparison={comparison.id} group={group} />
      </Tabs>
    </section>
  );
}

function Excerpt({ compared, side }: { compared: ComparedCase; side: "base" | "candidate" }): ReactNode {
  const [base, candidate] = [compared.base?.actual_output, compared.candidate?.actual_output];
  const stretches = useMemo(() => (base && candidate ? diffWords(base, candidate) : undefined), [base, candidate]);
  const answer = compared[side];
  if (answer?.error) return <span className="text-warn">{answer.error.message}</span>;
  return (
    <bdi className="text-muted">
      {stretches ? (
        <DiffText compared={compared} stretches={fromFirstDifference(stretches)} only={side} />
      ) : (
        (answer?.actual_output ?? "–")
      )}
    </bdi>
  );
}

const COLUMNS: Column<ComparedCase>[] = [
  {
    header: "Case",
    width: 150,
    hideBelow: "md",
    cell: ({ case_id }) => (
      <span title={case_id} className="text-muted">
        {case_id}
      </span>
    ),
  },
  { header: "Input", cell: ({ input, case_id }) => <bdi>{input ?? case_id}</bdi> },
  { header: "Baseline's answer", hideBelow: "md", cell: (compared) => <Excerpt compared={compared} side="base" /> },
  {
    header: "Candidate's answer",
    hideBelow: "sm",
    cell: (compared) => <Excerpt compared={compared} side="candidate" />,
  },
  { header: "Change", width: 184, cell: (compared) => <CaseChange compared={compared} /> },
  { header: "Attempts", width: 118, hideBelow: "md", cell: ({ candidate }) => <AttemptDots answer={candidate} /> },
];

function Rows({ comparison, group }: { comparison: string; group: CaseGroup }): ReactNode {
  const params = { ...useProject().params, comparison };
  const [url, setUrl] = useUrlState();
  const queryOf: RowsQuery<ComparedCase> = (page) =>
    apiQuery("/projects/{project}/comparisons/{comparison}/cases", {
      params,
      query: { group, tag: url.tag, search: url.q?.slice(0, 200), ...page },
    });
  const { total, error, refetch, rowAt, onRange } = useRowWindow(queryOf);
  const showsIds = useCaseColumn(rowAt(0));
  const isCurrent = ({ case_id }: ComparedCase): boolean => case_id === url.case;
  const linked = useLinkedRow(url.case !== undefined, (signal) => searchRows(queryOf, isCurrent, signal));

  if (total && !error) {
    return (
      <div className="relative grow">
        <VirtualTable
          label={GROUP_WORDS[group]}
          columns={showsIds ? COLUMNS : COLUMNS.slice(1)}
          count={total}
          isOpen={url.case !== undefined}
          {...{ rowAt, onRange, isCurrent, linked }}
          onOpen={({ case_id }) => setUrl({ case: case_id })}
          className="absolute inset-x-0 top-0 max-h-full"
        />
      </div>
    );
  }
  const empty =
    url.tag || url.q ? (
      <NoMatch title="No case in this group matches" names={["tag", "q"]} />
    ) : (
      <EmptyState icon={SearchX} title={group === "broke" ? "No case broke" : "No case is in this group"}>
        Choose another group to see its cases.
      </EmptyState>
    );
  return (
    <Card className="p-0">
      {error ? <ErrorState error={error} onRetry={refetch} /> : total === 0 ? empty : <LoadingState />}
    </Card>
  );
}
