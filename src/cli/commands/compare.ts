import { COMPARISON_FORMATS, type Comparison } from "../../core/contracts/comparison.ts";
import { counted } from "../../core/text.ts";
import { reportedVerdict } from "../../core/verdict/reported-verdict.ts";
import { type Session, withSession } from "../connection/session.ts";
import type { OutputOptions } from "../options.ts";
import { importBaseline } from "../runs/baseline-file.ts";
import { comparisonSummary } from "../runs/comparison-summary.ts";
import { findRun } from "../runs/find-run.ts";
import { followRun } from "../runs/follow-run.ts";
import { assertKeepsInputs, planOutputs, saveDownload } from "../runs/outputs.ts";
import { note, print, printable, warn } from "../terminal.ts";

interface CompareOptions extends OutputOptions {
  pairwise?: boolean;
  judge?: string;
  criteria?: string;
}

const CASES_SHOWN = 10;

export async function compare(base: string, candidate: string, options: CompareOptions): Promise<void> {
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
    if (options.pairwise || options.judge || options.criteria) await judgePairwise(session, comparison, options);
    for (const { path, format } of outputs) {
      const request = { params, query: { format } };
      await saveDownload(path, await api.get("/projects/{project}/comparisons/{comparison}/report", request));
    }
  });
}

async function judgePairwise(session: Session, { id }: Comparison, { judge, criteria }: CompareOptions): Promise<void> {
  const path = "/projects/{project}/comparisons/{comparison}/pairwise";
  const params = { project: session.project, comparison: id };
  note(
    `Judging pairwise makes up to ${counted((await session.api.get(path, { params })).judge_calls, "call")} to the judge.`,
  );
  const run = await followRun(session, await session.api.post(path, { params, body: { judge, criteria } }));
  const { outcome, reasons } = reportedVerdict(run);
  print(printable(`Pairwise, as run ${run.number}: ${reasons.join(" ")}`));
  if (outcome === "invalid") process.exitCode = 3;
}
