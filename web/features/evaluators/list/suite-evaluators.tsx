import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { CatalogEntry, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import type { Suite } from "../../../../src/core/contracts/suite.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { definedIn } from "../defined-in.ts";

interface Row {
  suite: Suite;
  definition: EvaluatorDefinition;
}

/** A team that runs suite files has evaluators that were never saved on their own. */
export function SuiteEvaluators({ metrics }: { metrics: CatalogEntry[] | undefined }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const suites = useApiList("/projects/{project}/suites", { params }).data ?? [];
  const rows = suites.flatMap((suite) => definedIn(suite).map((definition) => ({ suite, definition })));
  if (rows.length === 0) return null;
  const columns: Column<Row>[] = [
    { header: "Evaluator", cell: ({ definition: { id, name } }) => <span className="font-medium">{name ?? id}</span> },
    {
      header: "Type",
      width: 260,
      hideBelow: "sm",
      cell: ({ definition: { type } }) => metrics?.find((metric) => metric.type === type)?.name ?? type,
    },
    { header: "Suite", width: 468, hideBelow: "md", cell: ({ suite }) => suite.name },
  ];
  return (
    <Section title="Defined in suites" description="Open one to try it, or to save a copy that any suite can use.">
      <Table
        label="Evaluators defined in suites"
        {...{ columns, rows }}
        shortcuts={false}
        rowKey={({ suite, definition }) => `${suite.id} ${definition.id}`}
        onOpen={({ suite, definition }) =>
          navigate({
            to: "/projects/$project/evaluators/new",
            params,
            search: { suite: suite.id, copy: definition.id },
          })
        }
      />
    </Section>
  );
}
