import type { Baseline } from "../../core/contracts/baseline.ts";
import type { FrozenConnector } from "../../core/contracts/connector.ts";
import type { FrozenDataset } from "../../core/contracts/dataset.ts";
import type { FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import type { RunRelay, Selection } from "../../core/contracts/run.ts";
import type { FrozenBaseline, Gate } from "../../core/contracts/verdict.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Scope } from "../../platform/scope.ts";

/** How many of a dataset chunk's cases the run takes. */
export interface ChunkShare {
  index: number;
  count: number;
}

/** Where a run's results come from: the selected cases of a dataset, or the rows of a run that is scored anew.
 * To judge pairwise, those get the answers of the `rival` run beside them. */
export type Source =
  | { type: "dataset"; chunks: ChunkShare[]; simulates?: true }
  | { type: "run"; id: string; rows: number; rival?: string };

/** Everything that a run is made of, frozen when it starts. Secrets stay references. */
export interface Plan {
  id: string;
  scope: Scope;
  /** A UUID, from which conversation ids and idempotency keys are derived. */
  seed: string;
  suite: { id: string; name: string };
  connector: FrozenConnector;
  /** Chosen for this run alone. The connector and the judge that use it name it too. */
  relay?: RunRelay;
  dataset: FrozenDataset;
  judge: FrozenJudge | null;
  evaluators: FrozenEvaluator[];
  /** Of our scoring code when the run began. Left out, it is 0. */
  scoringRevision?: number;
  /** The evaluators that only cases' `checks` name. Left out, no case has checks. */
  checks?: FrozenEvaluator[];
  gate: Gate;
  baseline: FrozenBaseline | null;
  /** The experiment that it is a variant of, and all of that one's runs. */
  experiment?: { id: string; variant: string; runIds: string[]; ownConnector?: boolean };
  source: Source;
  selection: Selection | null;
  /** Results, not counting extra attempts. */
  total: number;
  concurrency: number;
  repeats: number;
  /** A case's columns override the suite's `defaults`, and the run's own `variables` override both. */
  defaults: JsonObject;
  variables: JsonObject;
  labels: Record<string, string>;
  warnings: string[];
  startedBy: { type: string; name: string };
  idempotencyKey: string | null;
  createdAt: string;
}

/** The value of `RunState.admitted` once the run has all of its rows. */
export function sourceLength(source: Source): number {
  return source.type === "dataset" ? source.chunks.length : source.rows;
}

/** Whether it has every case of its dataset. */
export function isWhole({ total, repeats, dataset }: Plan): boolean {
  return total >= dataset.case_count * repeats;
}

export function isPairwise({ source }: Plan): boolean {
  return source.type === "run" && source.rival !== undefined;
}

export function frozenBaseline(baseline: Baseline | undefined): FrozenBaseline | null {
  if (!baseline) return null;
  const { id, run_id, updated_from = [] } = baseline;
  return updated_from.length > 0 ? { id, run_id, updated: true } : { id, run_id };
}

export function allowsExtraAttempts(plan: Pick<Plan, "connector" | "gate">): boolean {
  return plan.connector.extra_attempts && plan.gate.extra_attempts;
}
