import type { Baseline } from "../../../src/core/contracts/baseline.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";

/** The baseline in force for each suite that has one. */
export function useActiveBaselines(): Baseline[] {
  const { params } = useProject();
  return useApiList("/projects/{project}/baselines", { params, query: { status: "active" } }).data ?? [];
}
