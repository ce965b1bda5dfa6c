import type { ExperimentRef } from "../../core/contracts/experiment.ts";
import type { Run } from "../../core/contracts/run.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { runIfKept } from "../runs/index.ts";
import { findExperiment } from "./queries.ts";

export interface OpenExperiment {
  ref: ExperimentRef;
  /** Without those whose run has been deleted. */
  variants: { name: string; run: Run }[];
}

export async function openExperiment(env: Env, scope: Scope, id: string): Promise<OpenExperiment> {
  const ref = await findExperiment(database(env), scope, id);
  const runs = await Promise.all(ref.variants.map(({ run_id }) => runIfKept(env, scope, run_id)));
  return { ref, variants: ref.variants.flatMap(({ name }, index) => (runs[index] ? { name, run: runs[index] } : [])) };
}
