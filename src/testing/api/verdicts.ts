import { setTimeout as sleep } from "node:timers/promises";
import type { Baseline } from "../../core/contracts/baseline.ts";
import type { Comparison } from "../../core/contracts/comparison.ts";
import type { Run, RunRequest } from "../../core/contracts/run.ts";
import type { Tenant } from "../server/server.ts";
import { untilStopped } from "./runs.ts";

type Identified = { id: string };

/** Another run of this run's suite, to its end. */
export async function runAgain(tenant: Tenant, { suite }: Run, changes: Partial<RunRequest> = {}): Promise<Run> {
  const request = { params: { project: tenant.project }, body: { suite: suite.id, ...changes } };
  return untilStopped(tenant, await tenant.api.post("/projects/{project}/runs", request));
}

/** Approves a run, and waits until the baseline is in force. */
export async function approve(tenant: Tenant, { id }: Identified, extraAttempts = true): Promise<Baseline> {
  const request = { params: { project: tenant.project }, body: { run: id, extra_attempts: extraAttempts } };
  return untilDecided(tenant, await tenant.api.post("/projects/{project}/baselines", request));
}

export async function untilDecided({ api, project }: Tenant, { id, run_id }: Baseline): Promise<Baseline> {
  for (; ; await sleep(20)) {
    if (run_id) await untilStopped({ api, project }, { id: run_id });
    const baseline = await api.get("/projects/{project}/baselines/{baseline}", { params: { project, baseline: id } });
    if (baseline.status !== "pending") return baseline;
  }
}

export function compare({ api, project }: Tenant, base: Identified, candidate: Identified): Promise<Comparison> {
  const body = { base: base.id, candidate: candidate.id };
  return api.post("/projects/{project}/comparisons", { params: { project }, body });
}
