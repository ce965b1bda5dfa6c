import type { ReportFormat } from "../../../src/core/contracts/comparison.ts";

export const REPORT_NAMES: Record<ReportFormat, string> = {
  html: "Web page",
  csv: "CSV, for spreadsheets",
  md: "Markdown",
  json: "JSON",
  xml: "JUnit XML",
};
