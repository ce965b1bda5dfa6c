import { useMemo, useState } from "react";
import type { CatalogEntry, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import { useLazyModule } from "../../../api/lazy-module.ts";
import type { Inspection } from "./inspect.ts";

interface Inspections {
  /** Both are `undefined` until the checks have been fetched. */
  whole?: Inspection;
  /** Of what is written so far: a prompt shows its scale before there is a pattern, and the other way round. */
  soFar?: Inspection;
  fetchChecks(): void;
}

/** The checks are all of the scoring code, so they are fetched at the first sign of use and not with the page. */
export function useInspections(draft: EvaluatorDefinition, metric: CatalogEntry): Inspections {
  const [enabled, setEnabled] = useState(false);
  const inspect = useLazyModule("evaluator checks", () => import("./inspect.ts"), enabled)?.inspect;
  const found = useMemo(() => {
    const extraction_regex = draft.extraction_regex || ".";
    const eval_prompt = draft.eval_prompt || "{response} 0-1";
    return { whole: inspect?.(draft, metric), soFar: inspect?.({ ...draft, extraction_regex, eval_prompt }, metric) };
  }, [inspect, draft, metric]);
  return { ...found, fetchChecks: () => setEnabled(true) };
}
