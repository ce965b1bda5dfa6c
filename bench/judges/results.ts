import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { wilson } from "../../src/core/statistics/wilson.ts";
import type { ProxiedCall } from "./proxy.ts";
import type { Outcome } from "./tools.ts";

export interface CaseResult extends Outcome {
  id: string;
  calls: ProxiedCall[];
}

export function savedResults(folder: string, tool: string): Map<string, CaseResult> {
  const file = join(folder, `${tool}.jsonl`);
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  return new Map(lines.map((line): CaseResult => JSON.parse(line)).map((result) => [result.id, result]));
}

export function saveResult(folder: string, tool: string, result: CaseResult): void {
  mkdirSync(folder, { recursive: true });
  appendFileSync(join(folder, `${tool}.jsonl`), `${JSON.stringify(result)}\n`);
}

export function tokensOf(calls: ProxiedCall[]): number {
  return calls.reduce((sum, call) => sum + call.input_tokens + call.output_tokens, 0);
}

/** With its 95% interval. */
export function describeShare(count: number, total: number): string {
  const { value, low, high } = wilson(count, total);
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  return `${percent(value)} (${percent(low)} to ${percent(high)})`;
}
