import type { ComparisonFormat, ReportFormat } from "../contracts/comparison.ts";
import { comparisonCsv, runCsv } from "./csv.ts";
import { comparisonHtml } from "./html/comparison.ts";
import { runHtml } from "./html/run.ts";
import { comparisonJson, runJson } from "./json.ts";
import { runJunit } from "./junit.ts";
import { comparisonMarkdown } from "./markdown/comparison.ts";
import { runMarkdown } from "./markdown/run.ts";
import type { ComparisonSource, RunSource } from "./source.ts";

export const RUN_WRITERS: Record<ReportFormat, (source: RunSource) => AsyncIterable<string>> = {
  json: runJson,
  csv: runCsv,
  xml: runJunit,
  md: runMarkdown,
  html: runHtml,
};

export const COMPARISON_WRITERS: Record<ComparisonFormat, (source: ComparisonSource) => AsyncIterable<string>> = {
  json: comparisonJson,
  csv: comparisonCsv,
  md: comparisonMarkdown,
  html: comparisonHtml,
};
