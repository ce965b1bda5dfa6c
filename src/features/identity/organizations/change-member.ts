import type { Role } from "../../../core/contracts/common.ts";
import type { Member } from "../../../core/contracts/identity.ts";
import { conflict, notFound } from "../../../core/errors.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { type Database, database, type Statement, violates } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor, OrganizationScope } from "../../../platform/scope.ts";
import { withdrawInvitationsAbove } from "../invitations/queries.ts";
import { revokeKeysOf } from "../keys/queries.ts";
import { requireRole } from "../roles.ts";
import { deleteMember, failWithoutOwner, findMember, setMemberRole } from "./queries.ts";

type MemberName = { id: string } | { userId: string };

export async function getMember(env: Env, scope: OrganizationScope, by: MemberName): Promise<Member> {
  const member = await findMember(database(env), scope, by);
  if (!member) throw notFound("member");
  return member;
}

export async function changeRole(
  env: Env,
  scope: OrganizationScope,
  actor: Actor,
  { id, role }: { id: string; role: Role },
): Promise<Member> {
  const db = database(env);
  const member = await getMember(env, scope, { id });
  requireRole(actor, member.role, "Changing an owner's role");
  requireRole(actor, role, "Naming an owner");
  const details = { from: member.role, to: role };
  await writeKeepingOwner(db, scope, [
    setMemberRole(db, scope, id, role),
    withdrawInvitationsAbove(db, scope, id, role),
    auditEntry(db, scope, actor, { action: "member.role_changed", target: { id, name: member.user.email }, details }),
  ]);
  return { ...member, role };
}

export async function removeMember(env: Env, scope: OrganizationScope, actor: Actor, by: MemberName): Promise<void> {
  const db = database(env);
  const member = await getMember(env, scope, by);
  requireRole(actor, member.role, "Removing an owner");
  const action = member.user.id === actor.id ? "member.left" : "member.removed";
  await writeKeepingOwner(db, scope, [
    deleteMember(db, scope, member.id),
    // Else the keys would come back to life if their maker joined again.
    revokeKeysOf(db, scope, member.user.id),
    auditEntry(db, scope, actor, { action, target: { id: member.id, name: member.user.email } }),
  ]);
}

/** Checked within the batch, so that two owners who step down at once cannot both succeed. */
async function writeKeepingOwner(
  db: Database,
  scope: OrganizationScope,
  statements: [Statement, ...Statement[]],
): Promise<void> {
  try {
    await db.batch([...statements, failWithoutOwner(db, scope)]);
  } catch (error) {
    if (!violates(error, "NOT NULL")) throw error;
    throw conflict("last_owner", "An organization always keeps an owner. Name another owner first.");
  }
}
