import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { CatalogEntry, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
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
  const { data: inspect } = useQuery({
    queryKey: ["evaluator checks"],
    queryFn: async () => (await import("./inspect.ts")).inspect,
    enabled,
    staleTime: "static",
  });
  const found = useMemo(() => {
    const extraction_regex = draft.extraction_regex || ".";
    const eval_prompt = draft.eval_prompt || "{response} 0-1";
    return { whole: inspect?.(draft, metric), soFar: inspect?.({ ...draft, extraction_regex, eval_prompt }, metric) };
  }, [inspect, draft, metric]);
  return { ...found, fetchChecks: () => setEnabled(true) };
}
