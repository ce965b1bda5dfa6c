import { Link } from "@tanstack/react-router";
import { Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { hasGeneratedId } from "../../../../src/core/datasets/generated-id.ts";
import { baseToCompare } from "../../../../src/core/verdict/baseline/base-to-compare.ts";
import { useProject } from "../../../app/project.ts";
import { Card } from "../../../components/ui/page.tsx";

const CASES_LINKED = 6;

export function Causes({ run: { id, verdict } }: { run: Run }): ReactNode {
  const { params } = useProject();
  if (!verdict?.baseline || !verdict.causes?.length) return null;
  const pair = { base: baseToCompare(verdict.baseline), candidate: id };
  return (
    <Card role="region" aria-label="Likely causes" className="flex shrink-0 gap-3 py-3">
      <Lightbulb className="mx-2 mt-0.5 shrink-0 text-warn" />
      <div className="wrap-anywhere flex min-w-0 flex-col gap-1">
        <h2 className="font-medium">Likely causes</h2>
        <ol className="flex flex-col gap-1">
          {verdict.causes.map(({ text, case_ids }, position, all) => (
            <li key={text}>
              {text}
              {(String(case_ids) === String(all[position - 1]?.case_ids) ? [] : case_ids)
                .filter((id, index) => index === 0 || !hasGeneratedId(id))
                .slice(0, CASES_LINKED)
                .map((caseId) => (
                  <Link
                    key={caseId}
                    to="/projects/$project/compare"
                    params={params}
                    search={{ ...pair, case: caseId }}
                    className="link ml-2 whitespace-nowrap"
                  >
                    {hasGeneratedId(caseId) ? "See an example" : caseId}
                  </Link>
                ))}
            </li>
          ))}
        </ol>
      </div>
    </Card>
  );
}
