import { useNavigate } from "@tanstack/react-router";
import { Gavel, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { EvaluatorAgreement } from "../../../../src/core/contracts/comparison.ts";
import type { CatalogEntry, Evaluator } from "../../../../src/core/contracts/evaluator.ts";
import { counted } from "../../../../src/core/text.ts";
import { useProject } from "../../../app/project.ts";
import { useListSearch } from "../../../components/tables/list-search.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { formatPercent } from "../../../text/numbers.ts";
import { EvaluatorMenu } from "../evaluator-menu.tsx";

interface SavedTableProps {
  saved: Evaluator[];
  metrics: CatalogEntry[] | undefined;
  agreement: EvaluatorAgreement[] | undefined;
}

export function SavedTable({ saved, metrics, agreement }: SavedTableProps): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const search = useListSearch("Search evaluators");
  const typeName = ({ type }: Evaluator): string => metrics?.find((metric) => metric.type === type)?.name ?? type;

  function agreementOf({ id, fingerprint }: Evaluator): ReactNode {
    const found = agreement?.find((item) => item.evaluator_id === id && item.fingerprint === fingerprint);
    if (!found?.agreement) return agreement && <span className="text-faint">No reviews</span>;
    return (
      <span className="tabular-nums">
        {formatPercent(found.agreement.value)} <span className="text-muted">of {counted(found.reviews, "review")}</span>
      </span>
    );
  }

  const columns: Column<Evaluator>[] = [
    { header: "Evaluator", cell: (evaluator) => <NameCell evaluator={evaluator} /> },
    {
      header: "Type",
      width: 260,
      hideBelow: "sm",
      cell: (evaluator) => (
        <span className="flex items-center gap-2">
          <span className="truncate">{typeName(evaluator)}</span>
          {evaluator.needs_judge && <Chip icon={Gavel}>Judge</Chip>}
        </span>
      ),
    },
    { header: "Passes at", width: 88, align: "right", cell: ({ threshold }) => threshold },
    { header: "Agreement", width: 160, hideBelow: "md", cell: agreementOf },
    {
      header: "Version",
      width: 160,
      hideBelow: "md",
      cell: ({ version, updated_at }) => (
        <span className="text-muted">
          v{version} · <Time at={updated_at} />
        </span>
      ),
    },
    { header: "Actions", hideHeader: true, width: 60, cell: (evaluator) => <EvaluatorMenu evaluator={evaluator} /> },
  ];
  return (
    <div className="flex flex-col gap-3">
      {search.input}
      <Table
        label="Saved evaluators"
        columns={columns}
        rows={saved.filter((row) =>
          search.matches(row.id, row.name, row.type, typeName(row), row.definition.description),
        )}
        rowKey={({ id }) => id}
        empty={search.noMatch}
        onOpen={({ id }) =>
          navigate({ to: "/projects/$project/evaluators/saved/$evaluator", params: { ...params, evaluator: id } })
        }
      />
    </div>
  );
}

function NameCell({ evaluator: { id, name, warnings } }: { evaluator: Evaluator }): ReactNode {
  return (
    <div className="py-1">
      <p className="flex items-center gap-2">
        <span className="truncate font-medium">{name}</span>
        {warnings.length > 0 && (
          <Chip tone="warn" icon={TriangleAlert} title={warnings.join("\n")}>
            {counted(warnings.length, "warning")}
          </Chip>
        )}
      </p>
      <p className="truncate font-mono text-muted text-xs">{id}</p>
    </div>
  );
}
