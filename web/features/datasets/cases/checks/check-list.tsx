import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Check } from "../../../../../src/core/contracts/evaluator-definition.ts";
import { useApiList } from "../../../../api/queries.ts";
import { useProject } from "../../../../app/project.ts";
import { Button } from "../../../../components/ui/button.tsx";
import { keyed } from "../../../../components/ui/keyed.ts";
import { Loaded } from "../../../../components/ui/states.tsx";
import { CheckRow } from "./check-row.tsx";

interface CheckListProps {
  checks: Check[];
  /** Tells a turn's controls from the case's, as in "Turn 2 ". */
  prefix: string;
  readOnly: boolean;
  onChecks(checks: Check[]): void;
}

export function CheckList({ checks, prefix, readOnly, onChecks }: CheckListProps): ReactNode {
  const metrics = useApiList("/metrics", {});
  const saved = useApiList("/projects/{project}/evaluators", { params: useProject().params }).data ?? [];
  return (
    <fieldset disabled={readOnly} className="flex min-w-0 flex-col gap-2">
      {checks.length > 0 && (
        <Loaded query={metrics}>
          {(catalog) =>
            keyed(checks).map(([index, check]) => (
              <CheckRow
                // A setting's control keeps the text that was typed, which must not pass to the next check.
                key={`${index} of ${checks.length}`}
                {...{ check, catalog, saved }}
                label={`${prefix}${prefix ? "check" : "Check"} ${index + 1}`}
                onCheck={(next) => onChecks(next === null ? checks.toSpliced(index, 1) : checks.with(index, next))}
              />
            ))
          }
        </Loaded>
      )}
      {readOnly ? (
        checks.length === 0 && <p className="text-faint">None</p>
      ) : (
        <Button
          size="sm"
          icon={Plus}
          onClick={() => onChecks([...checks, { type: "contains" }])}
          className="self-start"
        >
          Add check<span className="sr-only">{prefix && ` to ${prefix.trim().toLowerCase()}`}</span>
        </Button>
      )}
    </fieldset>
  );
}
