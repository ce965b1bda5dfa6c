import { COMPARISON_FORMATS, type Comparison } from "../../core/contracts/comparison.ts";
import { withSession } from "../connection/session.ts";
import type { OutputOptions } from "../options.ts";
import { importBaseline } from "../runs/baseline-file.ts";
import { comparisonSummary } from "../runs/comparison-summary.ts";
import { findRun } from "../runs/find-run.ts";
import { assertKeepsInputs, planOutputs, saveDownload } from "../runs/outputs.ts";
import { print, warn } from "../terminal.ts";

const CASES_SHOWN = 10;

export async function compare(base: string, candidate: string, options: OutputOptions): Promise<void> {
  const outputs = planOutputs(options.output ?? [], COMPARISON_FORMATS);
  assertKeepsInputs(outputs, [base]);
  await withSession(options, {}, async (session) => {
    const { api, project } = session;
    const body = {
      base: /\.json$/i.test(base) ? await importBaseline(session, base) : (await findRun(session, base)).id,
      candidate: (await findRun(session, candidate)).id,
    };
    const comparison: Comparison = await api.post("/projects/{project}/comparisons", { params: { project }, body });
    const params = { project, comparison: comparison.id };
    const query = { group: "broke", limit: CASES_SHOWN } as const;
    const broken = await api.get("/projects/{project}/comparisons/{comparison}/cases", { params, query });
    for (const warning of comparison.warnings) warn(warning);
    print(comparisonSummary(comparison, broken.items));
    for (const { path, format } of outputs) {
      const request = { params, query: { format } };
      await saveDownload(path, await api.get("/projects/{project}/comparisons/{comparison}/report", request));
    }
  });
}
