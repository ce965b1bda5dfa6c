import type { HookReply } from "../../../core/contracts/automation.ts";
import { AppError, conflict } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { readBytes } from "../../../platform/http/request-body.ts";
import type { Actor } from "../../../platform/scope.ts";
import { readSecrets } from "../../../platform/secrets/index.ts";
import { hashToken } from "../../../platform/secrets/tokens.ts";
import { admitRequest } from "../../identity/index.ts";
import { startRun } from "../../runs/index.ts";
import { reasonOf, reportObstacle } from "../obstacles/report-obstacle.ts";
import { locateTrigger, triggerRows } from "../queries.ts";
import { isGitHubPing, readPayload } from "./payload.ts";
import { SCHEMES } from "./schemes.ts";

export async function receiveHook(env: Env, id: string, request: Request): Promise<HookReply> {
  const db = database(env);
  const { headers } = request;
  const { trigger, scope } = await locateTrigger(db, id);
  const scheme = SCHEMES[trigger.scheme];
  const body = await readBytes(request, LIMITS.requestBytes);
  const { secret } = await readSecrets(env, scope, id);
  const refusal = secret
    ? await scheme.refusal(secret, headers, body)
    : "This trigger has no secret. Replace its secret.";
  if (refusal) throw new AppError("unauthenticated", "invalid_signature", refusal);
  // Only now, so that forged deliveries cannot use up the real sender's allowance.
  await admitRequest(env, scope, id);

  if (trigger.scheme === "github" && isGitHubPing(headers, body)) return { run_id: null };
  if (!trigger.enabled) throw conflict("trigger_disabled", "This trigger is switched off. An admin can switch it on.");
  const { labels, variables, ignoredVariables } = readPayload(body, trigger);
  const deliveryId = scheme.deliveryId(headers, body);
  const idempotency_key = deliveryId ? `${id}:${hashToken(deliveryId)}` : undefined;
  const actor: Actor = { type: "trigger", id, name: trigger.name, role: "member" };
  const run = await startRun(env, scope, actor, { suite: trigger.suiteId, labels, variables, idempotency_key }).catch(
    async (error) => {
      const lastFailure = { at: new Date().toISOString(), reason: reasonOf(error) };
      await reportObstacle(
        env,
        scope,
        { kind: "trigger", id, name: trigger.name, ...lastFailure },
        trigger.lastFailure?.reason,
      );
      await db.batch([triggerRows.update(db, scope, id, { lastFailure })]);
      throw error;
    },
  );
  // A late retry of an old delivery is not the newest firing.
  if (run.id > (trigger.lastRunId ?? "")) {
    await db.batch([
      triggerRows.update(db, scope, id, { lastRunId: run.id, lastFiredAt: run.created_at, lastFailure: null }),
    ]);
  }
  return { run_id: run.id, ...(ignoredVariables.length > 0 && { ignored_variables: ignoredVariables }) };
}
