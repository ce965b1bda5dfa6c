import type { ReactNode } from "react";
import type { LabelBreakdown } from "../../../../../src/core/contracts/breakdown.ts";
import { matrixOf, NO_LABEL } from "../../../../../src/core/reports/breakdown-tables.ts";
import { counted, formatCount } from "../../../../../src/core/text.ts";
import { cx } from "../../../../components/ui/class-names.ts";
import { formatScore } from "../../../../text/numbers.ts";
import { FilterButton } from "./filter-button.tsx";

const SHARES = { precision: "Precision", recall: "Recall", f1: "F1" } as const;
const HEADING = "max-w-36 truncate px-2 py-1 font-medium text-muted text-xs";

export function ConfusionMatrix(breakdown: LabelBreakdown): ReactNode {
  const { columns, rows } = matrixOf(breakdown);
  const shares = Object.keys(SHARES) as (keyof typeof SHARES)[];
  return (
    <table aria-label={`Confusion matrix of ${breakdown.evaluator}`} className="tabular-nums">
      <thead className="sticky top-0 bg-surface">
        <tr>
          <th scope="col" className={cx(HEADING, "max-w-none pl-0 text-left text-faint")}>
            Expected ↓ · Answered →
          </th>
          {columns.map((label) => (
            <th key={label ?? ""} scope="col" title={label ?? undefined} className={cx(HEADING, !label && "italic")}>
              {label ?? NO_LABEL}
            </th>
          ))}
          {shares.map((share) => (
            <th key={share} scope="col" className={cx(HEADING, "text-right", share === "precision" && "pl-8")}>
              {SHARES[share]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.label}>
            <th scope="row" title={row.label} className="max-w-48 truncate pr-2 text-left font-medium">
              {row.label}
            </th>
            {columns.map((label, index) => {
              const count = row.counts[index] ?? 0;
              return (
                <td key={label ?? ""} className="min-w-16 p-0.5 text-center text-faint">
                  {count === 0 ? (
                    "·"
                  ) : (
                    <FilterButton
                      label={`Expected ${row.label}, answered ${label ?? NO_LABEL}: ${counted(count, "result")}`}
                      filter={{ evaluator: breakdown.evaluator, expected: row.label, predicted: label ?? "" }}
                      tone={label === row.label ? "pass" : "fail"}
                    >
                      {formatCount(count)}
                    </FilterButton>
                  )}
                </td>
              );
            })}
            {shares.map((share) => (
              <td key={share} className="px-2 text-right">
                {formatScore(row[share])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
