import { type ComparisonFormat, REPORT_CONTENT_TYPES, type ReportFormat } from "../../core/contracts/comparison.ts";
import { hasBreakdowns } from "../../core/reports/breakdown-tables.ts";
import type { ComparisonSource, RunSource } from "../../core/reports/source.ts";
import { textStream } from "../../core/reports/text-stream.ts";
import { COMPARISON_WRITERS, RUN_WRITERS } from "../../core/reports/write.ts";
import type { Env } from "../../platform/env.ts";
import { attachment } from "../../platform/http/attachment.ts";
import type { Scope } from "../../platform/scope.ts";
import { getRun, listBreakdowns, runIfKept, runResults } from "../runs/index.ts";
import { measureComparison, openComparison } from "./compare-runs.ts";
import { allComparedCases, listComparedCases } from "./compared-cases.ts";

export async function downloadRunReport(env: Env, scope: Scope, id: string, format: ReportFormat): Promise<Response> {
  const run = await getRun(env, scope, id);
  const source: RunSource = {
    run,
    breakdowns: hasBreakdowns(run) ? (await listBreakdowns(env, scope, id)).items : [],
    results: (caseIds) => runResults(env, scope, run, { caseIds }),
    async *baselineResults(caseIds) {
      const approved = await runIfKept(env, scope, run.verdict?.baseline?.run_id);
      if (approved) yield* runResults(env, scope, approved, { caseIds });
    },
  };
  return download(RUN_WRITERS[format](source), `${run.suite.name}-${run.number}`, format);
}

export async function downloadComparison(
  env: Env,
  scope: Scope,
  id: string,
  format: ComparisonFormat,
): Promise<Response> {
  const opened = await openComparison(env, scope, id);
  const source: ComparisonSource = {
    comparison: await measureComparison(env, scope, opened),
    async *cases(only) {
      if (only) yield* (await listComparedCases(env, scope, opened, { ...only, offset: 0 })).items;
      else yield* allComparedCases(env, scope, opened);
    },
  };
  const { base, candidate } = source.comparison;
  const name = `${candidate.suite}-${base.number ?? "baseline"}-to-${candidate.number}`;
  return download(COMPARISON_WRITERS[format](source), name, format);
}

export function download(text: AsyncIterable<string>, name: string, format: ReportFormat): Response {
  return attachment(textStream(text), `${name}.${format}`, `${REPORT_CONTENT_TYPES[format]}; charset=utf-8`);
}
