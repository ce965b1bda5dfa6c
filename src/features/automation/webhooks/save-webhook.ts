import {
  EVENT_TYPES,
  RUN_EVENTS,
  type Webhook,
  type WebhookChanges,
  type WebhookInput,
} from "../../../core/contracts/automation.ts";
import { invalid } from "../../../core/errors.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import { assertAllowed } from "../../../platform/outbound/index.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { secretWrites } from "../../../platform/secrets/index.ts";
import { automationOf } from "../automation-object.ts";
import { type WebhookRow, webhookRows } from "../queries.ts";
import { newSigningSecret, replaceSecret } from "../secrets.ts";

const SLACK_HOST = "hooks.slack.com";

export function presentWebhook({ id, name, maskedUrl, format, events, enabled, createdAt }: WebhookRow): Webhook {
  return { id, name, url: maskedUrl, format, events, enabled, created_at: createdAt };
}

export async function createWebhook(
  env: Env,
  scope: Scope,
  actor: Actor,
  input: WebhookInput,
  appOrigin: string,
): Promise<Webhook & { secret: string | null }> {
  const db = database(env);
  const url = new URL(input.url);
  await Promise.all([webhookRows.assertRoom(db, scope), assertCallable(env, url)]);
  const format = input.format ?? (url.hostname === SLACK_HOST ? "slack" : "standard");
  // A program that asked for nothing else may count on `data.run`.
  const { name = url.host, events = [...(format === "slack" ? EVENT_TYPES : RUN_EVENTS)], enabled = true } = input;
  const id = newId("whk");
  const row = {
    id,
    name,
    maskedUrl: masked(url),
    format,
    events,
    enabled,
    appOrigin,
    createdAt: new Date().toISOString(),
  };
  const secret = format === "standard" ? newSigningSecret() : null;
  await db.batch([
    webhookRows.insert(db, scope, row),
    ...(await secretWrites(env, scope, id, { url: url.href, ...(secret && { secret }) })),
    auditEntry(db, scope, actor, { action: "webhook.created", target: { id, name }, details: { host: url.host } }),
  ]);
  await automationOf(env, scope).wake(scope);
  return { ...presentWebhook(row), secret };
}

export async function updateWebhook(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  { url: typed, ...changes }: WebhookChanges,
): Promise<Webhook> {
  const db = database(env);
  const saved = await webhookRows.find(db, scope, id);
  // Sending back the address as it was shown keeps the stored one.
  const url = typed && typed !== saved.maskedUrl ? new URL(typed) : undefined;
  if (url) await assertCallable(env, url);
  const target = { id, name: changes.name ?? saved.name };
  await db.batch([
    webhookRows.update(db, scope, id, { ...changes, maskedUrl: url && masked(url) }),
    ...(url ? await secretWrites(env, scope, id, { url: url.href }) : []),
    auditEntry(db, scope, actor, { action: "webhook.updated", target, details: url && { host: url.host } }),
  ]);
  await automationOf(env, scope).wake(scope);
  return presentWebhook(await webhookRows.find(db, scope, id));
}

export async function rotateWebhookSecret(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
): Promise<{ secret: string }> {
  const owner = await webhookRows.find(database(env), scope, id);
  if (owner.format === "slack") {
    throw invalid("webhook_unsigned", "Slack messages are not signed. The address is the secret: change that instead.");
  }
  return replaceSecret(env, scope, actor, { action: "webhook.secret_rotated", owner, secret: newSigningSecret() });
}

/** A name that does not resolve yet may be saved: every delivery checks the address again. */
async function assertCallable(env: Env, url: URL): Promise<void> {
  await assertAllowed(env, url).catch((error: unknown) => {
    if (!(error instanceof TypeError)) throw error;
  });
}

/** Many receivers keep their token in the path, and viewers can read this. */
function masked({ origin, pathname, search }: URL): string {
  return pathname === "/" && !search ? origin : `${origin}/…`;
}
