import type { Link } from "../../../core/contracts/operator.ts";
import { AUTH_PREFIX } from "../../../core/contracts/route.ts";
import { conflict, notFound } from "../../../core/errors.ts";
import { database, isUniqueViolation } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { publicOrigin } from "../../../platform/http/origin.ts";
import { hashToken, randomToken } from "../../../platform/secrets/tokens.ts";
import { hoursFromNow } from "../expiry.ts";
import { isWorkspaceProject } from "../operator/queries.ts";
import { countOwned } from "../organizations/queries.ts";
import { createOrganization } from "../organizations/save-organization.ts";
import {
  claimFirstOwner,
  FIRST_OWNER_ID,
  insertOwnerLink,
  isFirstOwnerClaimed,
  isSetupLinkOpen,
  type OwnerLink,
  spendSignInLink,
} from "./queries.ts";
import { authFor, callAuth, emailTaken, linkExpired, signedInPerson } from "./session.ts";

const LINK_HOURS = 24;

interface Setup {
  token?: string;
  name: string;
  email: string;
  password: string;
  organization?: string;
}

export async function createSetupLink(env: Env, request: Request): Promise<Link> {
  await assertUnclaimed(env);
  const { token, expires_at } = await issueLink(env, "setup");
  return { url: `${publicOrigin(env, request)}/setup#token=${token}`, expires_at };
}

export async function createSignInLink(env: Env, request: Request, project: string): Promise<Link> {
  if (!(await isWorkspaceProject(database(env), project))) throw notFound("project of the operator's");
  const { token, expires_at } = await issueLink(env, "sign_in");
  const query = new URLSearchParams({ token, project });
  return { url: `${publicOrigin(env, request)}${AUTH_PREFIX}/sign-in/link?${query}`, expires_at };
}

/** Whoever came in by the operator's sign-in link has shown the same proof, and needs no second token. */
export async function setUpFirstOwner(env: Env, request: Request, setup: Setup): Promise<Response> {
  const { token, name, email, password } = setup;
  const db = database(env);
  await assertUnclaimed(env);
  const hasLink = token && (await isSetupLinkOpen(db, hashToken(token)));
  if (!hasLink && (await signedInPerson(env, request))?.id !== FIRST_OWNER_ID) throw linkExpired();
  const context = await (await authFor(env, request)).$context;
  try {
    await db.batch(claimFirstOwner(db, { name, email, passwordHash: await context.password.hash(password) }));
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    await assertUnclaimed(env);
    throw emailTaken();
  }
  if (setup.organization || (await countOwned(db, FIRST_OWNER_ID)) === 0) {
    const owner = { type: "user", id: FIRST_OWNER_ID, name, role: "owner" } as const;
    await createOrganization(env, owner, setup.organization ?? "My organization");
  }
  return callAuth(env, request, "/sign-in/email", { email, password });
}

/** A second click on a spent link still leads to the project, in the browser that made the first. */
export async function redeemSignInLink(
  env: Env,
  request: Request,
  link: { token: string; project: string },
): Promise<Response> {
  const headers = new Headers({ location: `/projects/${encodeURIComponent(link.project)}` });
  if (await spendSignInLink(database(env), hashToken(link.token))) {
    const signedIn = await callAuth(env, request, "/sign-in/first-owner", {});
    for (const cookie of signedIn.headers.getSetCookie()) headers.append("set-cookie", cookie);
  } else if (!(await signedInPerson(env, request))) {
    headers.set("location", "/sign-in?error=link_expired");
  }
  return new Response(null, { status: 303, headers });
}

async function issueLink(env: Env, purpose: OwnerLink["purpose"]): Promise<{ token: string; expires_at: string }> {
  const token = randomToken();
  const expiresAt = hoursFromNow(LINK_HOURS);
  await insertOwnerLink(database(env), { tokenHash: hashToken(token), purpose, expiresAt });
  return { token, expires_at: expiresAt };
}

async function assertUnclaimed(env: Env): Promise<void> {
  if (await isFirstOwnerClaimed(database(env))) {
    throw conflict("already_set_up", "This server already has its first owner. Sign in instead.");
  }
}
