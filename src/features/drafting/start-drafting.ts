import type { Drafting, DraftingForecast, DraftingRequest, DraftingSource } from "../../core/contracts/drafting.ts";
import type { FrozenJudge, JudgeDefinition } from "../../core/contracts/judge.ts";
import { planDrafting, someOf } from "../../core/drafting/plan.ts";
import { conflict, tooLarge } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { shortened } from "../../core/text.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { recordStoredBytes, requireRole } from "../identity/index.ts";
import { freezeJudge, prepareInlineJudge } from "../judges/index.ts";
import { releaseDrafting } from "./control-drafting.ts";
import { draftingsOf } from "./reach-drafting.ts";

/** Stores nothing and calls nobody. */
export async function forecastDrafting(
  env: Env,
  scope: Scope,
  { judge, ...source }: DraftingSource & Partial<DraftingRequest>,
): Promise<DraftingForecast> {
  if (typeof judge === "string") await freezeJudge(env, scope, judge);
  return planDrafting(source).forecast;
}

/** With an idempotency key that a drafting has, it starts nothing and gives that one. */
export async function startDrafting(
  env: Env,
  scope: Scope,
  actor: Actor,
  request: DraftingRequest,
  idempotencyKey: string | null,
): Promise<Drafting> {
  const draftings = draftingsOf(env, scope);
  const kept = await draftings.all();
  const earlier = kept.find((each) => idempotencyKey !== null && each.idempotencyKey === idempotencyKey);
  if (earlier) {
    // A key that the judge refused may have been corrected since.
    if (typeof request.judge === "object") await keepJudge(env, scope, actor, earlier.view.id, request.judge);
    return earlier.view;
  }
  if (kept.length >= LIMITS.draftings) {
    throw conflict("too_many_draftings", `A project keeps at most ${LIMITS.draftings} draftings. Delete some first.`);
  }

  const { forecast, ...plan } = planDrafting(request);
  const id = newId("dft");
  let created: Drafting | undefined;
  try {
    const judge = await (typeof request.judge === "string"
      ? freezeJudge(env, scope, request.judge)
      : keepJudge(env, scope, actor, id, request.judge));
    const full = await recordStoredBytes(env, scope, id, Buffer.byteLength(JSON.stringify(plan)));
    if (full) throw tooLarge(full.code, full.message);
    const view: Drafting = {
      id,
      name: someOf(
        request.documents.map(({ name }) => shortened(name, 60)),
        2,
      ),
      status: "queued",
      pause_reason: null,
      model: judge.model,
      counts: { total: forecast.cases, drafted: 0, left_out: 0, errored: 0 },
      calls: 0,
      cost_usd: 0,
      warnings: forecast.warnings,
      started_by: actor.name,
      created_at: new Date().toISOString(),
    };
    const db = database(env);
    await db.batch([auditEntry(db, scope, actor, { action: "drafting.started", target: view })]);
    created = await draftings.create({ view, scope, judge, idempotencyKey }, plan);
    return created;
  } finally {
    if (created?.id !== id) await releaseDrafting(env, scope, id);
  }
}

async function keepJudge(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  judge: JudgeDefinition,
): Promise<FrozenJudge> {
  requireRole(actor, "admin", "Defining a judge for a drafting");
  const { kept, writes } = await prepareInlineJudge(env, scope, actor, id, judge);
  await database(env).batch(writes as [Statement, ...Statement[]]);
  return freezeJudge(env, scope, { owner: id, definition: kept });
}
