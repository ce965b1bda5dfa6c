import type { InvitationPreview, Organization } from "../../../core/contracts/identity.ts";
import { AppError } from "../../../core/errors.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database, isUniqueViolation } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor } from "../../../platform/scope.ts";
import { hashToken } from "../../../platform/secrets/tokens.ts";
import { findUser } from "../accounts/queries.ts";
import { insertMember } from "../organizations/queries.ts";
import { getOrganization } from "../organizations/read-organizations.ts";
import { deleteInvitationsTo, findOpenInvitation, type OpenInvitation } from "./queries.ts";

export async function previewInvitation(env: Env, token: string): Promise<InvitationPreview> {
  const { organizationId, organizationName, email, role, expiresAt } = await openInvitation(env, token);
  return { organization: { id: organizationId, name: organizationName }, email, role, expires_at: expiresAt };
}

export async function invitationFor(env: Env, token: string, email: string): Promise<OpenInvitation> {
  const invitation = await openInvitation(env, token);
  if (invitation.email === email) return invitation;
  const message = `This invitation is for ${invitation.email}. Use that address, or ask for an invitation to ${email}.`;
  throw new AppError("forbidden", "invitation_for_another_email", message);
}

export async function acceptInvitation(env: Env, userId: string, token: string): Promise<Organization> {
  const db = database(env);
  const user = await findUser(db, userId);
  if (!user) throw closed();
  const { id, organizationId, email, role } = await invitationFor(env, token, user.email);
  const scope = { organizationId };
  const actor: Actor = { type: "user", id: userId, name: user.name, role };
  try {
    await db.batch([
      insertMember(db, scope, userId, role),
      deleteInvitationsTo(db, scope, email),
      auditEntry(db, scope, actor, { action: "member.joined", target: { id, name: email }, details: { role } }),
    ]);
  } catch (error) {
    throw isUniqueViolation(error) ? closed() : error;
  }
  return getOrganization(env, scope, role);
}

async function openInvitation(env: Env, token: string): Promise<OpenInvitation> {
  const invitation = await findOpenInvitation(database(env), { tokenHash: hashToken(token) });
  if (!invitation) throw closed();
  return invitation;
}

function closed(): AppError {
  const message = "This invitation was used, was withdrawn or has expired. Ask an admin for a new one.";
  return new AppError("not_found", "invitation_not_found", message);
}
