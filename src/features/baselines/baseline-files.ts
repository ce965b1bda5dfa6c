import { createHash } from "node:crypto";
import type { Baseline } from "../../core/contracts/baseline.ts";
import { notFound, tooLarge } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { textStream } from "../../core/reports/text-stream.ts";
import { countCases } from "../../core/verdict/baseline/baseline-counts.ts";
import { BaselineFileReader, writeBaselineFile } from "../../core/verdict/baseline/baseline-file.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { attachment } from "../../platform/http/attachment.ts";
import { boundedBody } from "../../platform/http/request-body.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { recordStoredBytes } from "../identity/index.ts";
import { casesKey, packCases, unpackCases } from "./baseline-cases.ts";
import { insertBaseline, selectBaselines } from "./queries.ts";
import { baselineCases, findBaseline } from "./read-baselines.ts";

export async function exportBaseline(env: Env, scope: Scope, id: string): Promise<Response> {
  const baseline = await findBaseline(env, scope, id);
  const file = writeBaselineFile(baseline, flattened(await baselineCases(env, scope, id)));
  return attachment(textStream(file), `${baseline.suite}.baseline.json`, "application/json; charset=utf-8");
}

/** The same content gives the same baseline, so CI may send its file with every run. */
export async function importBaseline(env: Env, scope: Scope, actor: Actor, request: Request): Promise<Baseline> {
  const db = database(env);
  const reader = new BaselineFileReader();
  const packed = await packCases(reader.records(boundedBody(request, LIMITS.baselineBytes)));
  const header = reader.header();
  const digest = createHash("sha256").update(JSON.stringify(header)).update(packed).digest("hex");
  const [known] = await selectBaselines(db, scope, { digest });
  if (known) return known;

  const id = newId("bas");
  const overQuota = await recordStoredBytes(env, scope, id, packed.byteLength);
  if (overQuota) {
    await discardImport(env, scope, id);
    throw tooLarge(overQuota.code, overQuota.message);
  }
  const cases = await countCases(flattened(unpackCases(new Blob([packed]).stream())), header.reliable_attempts);
  const baseline: Baseline = {
    ...header,
    id,
    status: "imported",
    suite_id: null,
    run_id: null,
    approved_by: actor.name,
    cases,
  };
  await env.FILES.put(casesKey(scope, id), packed);
  await db.batch([
    insertBaseline(db, scope, baseline, digest),
    auditEntry(db, scope, actor, { action: "baseline.imported", target: { id, name: header.suite } }),
  ]);
  const [stored] = await selectBaselines(db, scope, { digest });
  // Another job sent the same file at the same moment.
  if (stored?.id !== id) await discardImport(env, scope, id);
  if (!stored) throw notFound("baseline");
  return stored;
}

export async function discardImport(env: Env, scope: Scope, id: string): Promise<void> {
  await env.FILES.delete(casesKey(scope, id));
  await recordStoredBytes(env, scope, id, 0);
}

async function* flattened<Item>(pages: AsyncIterable<Item[]>): AsyncGenerator<Item> {
  for await (const page of pages) yield* page;
}
