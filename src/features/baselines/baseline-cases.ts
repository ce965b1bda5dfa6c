import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Baseline, CaseRecord } from "../../core/contracts/baseline.ts";
import { textChunks } from "../../core/reports/text-stream.ts";
import type { BaselineCases } from "../../core/verdict/baseline/next-baseline.ts";
import { loadCaseTable } from "../../core/verdict/checks/case-table.ts";
import type { Env } from "../../platform/env.ts";
import { projectPrefix, type Scope } from "../../platform/scope.ts";

/** One object, so that a reader sees a baseline wholly before a review or wholly after it. */
export function casesKey(scope: Scope, baselineId: string): string {
  return `${projectPrefix(scope)}baselines/${baselineId}.jsonl.gz`;
}

/** Node's pipeline, unlike workerd's own streams, hands on the very error that `records` throws. */
export function packCases(records: AsyncIterable<CaseRecord> | Iterable<CaseRecord>): Promise<Uint8Array> {
  async function* lines(): AsyncGenerator<string> {
    for await (const record of records) yield `${JSON.stringify(record)}\n`;
  }
  return pipeline(textChunks(lines()), createGzip(), buffer);
}

/** A page at a time, since awaiting each record would take longer than parsing it. */
export async function* unpackCases(packed: ReadableStream): AsyncGenerator<CaseRecord[]> {
  let rest = "";
  for await (const text of packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}

/** `null` for a baseline that was never finished, or is being deleted. */
export async function openCases(env: Env, scope: Scope, id: string): Promise<AsyncIterable<CaseRecord[]> | null> {
  const object = await env.FILES.get(casesKey(scope, id));
  return object && unpackCases(object.body);
}

export async function loadCases(env: Env, scope: Scope, header: Baseline): Promise<BaselineCases | null> {
  const pages = await openCases(env, scope, header.id);
  return pages && { header, cases: await loadCaseTable(pages) };
}

/** Gives their digest. R2 takes one write a second to a key, so cases with the digest `stored` are not written again. */
export async function storeCases(
  env: Env,
  scope: Scope,
  id: string,
  records: Iterable<CaseRecord>,
  stored?: string,
): Promise<string> {
  const packed = await packCases(records);
  const digest = createHash("sha256").update(packed).digest("hex");
  if (digest !== stored) await env.FILES.put(casesKey(scope, id), packed);
  return digest;
}
