import type { Page, PageQuery } from "../../../core/contracts/common.ts";
import type { CreatedInvitation, Invitation, NewInvitation } from "../../../core/contracts/identity.ts";
import { conflict, notFound } from "../../../core/errors.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import { toPage } from "../../../platform/db/paging.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, OrganizationScope } from "../../../platform/scope.ts";
import { hashToken, randomToken } from "../../../platform/secrets/tokens.ts";
import { hoursFromNow } from "../expiry.ts";
import { findMember } from "../organizations/queries.ts";
import { requireRole } from "../roles.ts";
import {
  deleteInvitationsTo,
  findInvitation,
  type InvitationRow,
  insertInvitation,
  listInvitations,
} from "./queries.ts";

const INVITATION_HOURS = 7 * 24;

/** Inviting an address again replaces its earlier link. */
export async function invite(
  env: Env,
  scope: OrganizationScope,
  actor: Actor,
  { email, role, origin }: NewInvitation & { origin: string },
): Promise<CreatedInvitation> {
  requireRole(actor, role, "Inviting an owner");
  const db = database(env);
  if (await findMember(db, scope, { email })) {
    throw conflict("already_a_member", `${email} is already a member. Change their role instead.`);
  }
  const inviter = await findMember(db, scope, { userId: actor.id });
  if (!inviter) throw notFound("organization");
  const token = randomToken();
  const row = {
    id: newId("inv"),
    organizationId: scope.organizationId,
    inviterId: inviter.id,
    email,
    role,
    tokenHash: hashToken(token),
    createdAt: new Date().toISOString(),
    expiresAt: hoursFromNow(INVITATION_HOURS),
  };
  await db.batch([
    deleteInvitationsTo(db, scope, email),
    insertInvitation(db, row),
    auditEntry(db, scope, actor, { action: "member.invited", target: { id: row.id, name: email }, details: { role } }),
  ]);
  return { ...present(row), token, url: `${origin}/invitation#token=${token}` };
}

export async function withdrawInvitation(env: Env, scope: OrganizationScope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const row = await findInvitation(db, scope, id);
  if (!row) throw notFound("invitation");
  await db.batch([
    deleteInvitationsTo(db, scope, row.email),
    auditEntry(db, scope, actor, { action: "invitation.withdrawn", target: { id, name: row.email } }),
  ]);
}

export async function pageOfInvitations(
  env: Env,
  scope: OrganizationScope,
  query: PageQuery,
): Promise<Page<Invitation>> {
  return toPage(await listInvitations(database(env), scope, query), query, present);
}

function present({ id, email, role, createdAt, expiresAt }: InvitationRow): Invitation {
  return { id, email, role, created_at: createdAt, expires_at: expiresAt };
}
