import type { ReactNode } from "react";
import type { FieldBreakdown } from "../../../../../src/core/contracts/breakdown.ts";
import { counted, formatCount } from "../../../../../src/core/text.ts";
import { formatPercent } from "../../../../text/numbers.ts";
import { FilterButton } from "./filter-button.tsx";

export function FieldAccuracy({ evaluator, fields }: FieldBreakdown): ReactNode {
  return (
    <table aria-label={`Accuracy by field of ${evaluator}`} className="text-right tabular-nums">
      <thead className="sticky top-0 bg-surface text-muted text-xs">
        <tr className="*:px-3 *:py-1 *:font-medium">
          <th className="pl-0! text-left">Field</th>
          <th>Accuracy</th>
          <th>Right</th>
          <th className="text-center">Wrong</th>
        </tr>
      </thead>
      <tbody>
        {fields.map(({ field, accuracy, right, results }) => (
          <tr key={field} className="h-8">
            <th scope="row" title={field} className="max-w-80 truncate pr-3 text-left font-mono font-normal text-xs">
              {field}
            </th>
            <td className="px-3">{formatPercent(accuracy)}</td>
            <td className="px-3 text-muted">{formatCount(right)}</td>
            <td className="p-0.5 text-center text-faint">
              {right === results ? (
                "·"
              ) : (
                <FilterButton
                  label={`${field} is wrong in ${counted(results - right, "result")}`}
                  filter={{ evaluator, field }}
                  tone="fail"
                >
                  {formatCount(results - right)}
                </FilterButton>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
