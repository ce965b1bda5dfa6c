import { AppError } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { invitationFor } from "../invitations/accept.ts";
import { findOpenInvitation } from "../invitations/queries.ts";
import { UNCLAIMED_EMAIL } from "./queries.ts";
import { identityProviders, isSignUpOpen } from "./settings.ts";

const CLOSED = "People join this server by invitation. Ask an admin of your organization for a link.";

export async function assertMaySignUp(env: Env, email: string, invitation: string | undefined): Promise<void> {
  if (invitation) await invitationFor(env, invitation, email);
  const isAdmitted = invitation || isSignUpOpen(env);
  if (!isAdmitted || email === UNCLAIMED_EMAIL) throw new AppError("forbidden", "signup_closed", CLOSED);
}

/** An invited address gets an account on the provider's word. Joining the organization still takes the link. */
export async function providerRefusal(
  env: Env,
  email: string,
  { providerId, profile }: { providerId: string; profile?: Record<string, unknown> },
): Promise<{ error: string } | undefined> {
  if (String(profile?.email_verified) === "false") return { error: "email_not_verified" };
  const isOpen = isSignUpOpen(env) || identityProviders(env).find(({ id }) => id === providerId)?.open_signup;
  const isAdmitted = isOpen || (await findOpenInvitation(database(env), { email }));
  return isAdmitted && email !== UNCLAIMED_EMAIL ? undefined : { error: "signup_closed" };
}
