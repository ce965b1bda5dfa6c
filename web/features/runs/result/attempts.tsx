import type { ReactNode } from "react";
import type { ResultDetail, ResultRow } from "../../../../src/core/contracts/result.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { StatusChip } from "../../../components/results/status.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";

const COLUMNS: Column<ResultRow>[] = [
  { header: "Attempt", width: 100, cell: (row) => `${row.extra ? "Extra" : "Repeat"} ${row.repeat}` },
  { header: "Result", width: 100, cell: (row) => <StatusChip status={row.status} /> },
  { header: "Answer", cell: (row) => <bdi className="text-muted">{row.error?.message ?? row.actual_output}</bdi> },
];

export function Attempts({ result }: { result: ResultDetail }): ReactNode {
  const [, setUrl] = useUrlState();
  return (
    <>
      {result.attempts.some(({ extra }) => extra) && (
        <p className="text-muted">Extra attempts tell a lasting change from noise. They count in no mean or total.</p>
      )}
      <Table
        label="Attempts"
        columns={COLUMNS}
        rows={result.attempts}
        rowKey={(row) => String(row.id)}
        current={String(result.id)}
        shortcuts={false}
        onOpen={(row) => setUrl({ result: String(row.id), tab: undefined })}
      />
    </>
  );
}
