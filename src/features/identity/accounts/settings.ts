import * as z from "zod";
import type { SignInOptions } from "../../../core/contracts/identity.ts";
import { AppError } from "../../../core/errors.ts";
import { validate } from "../../../core/validation/validate.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { anyAccountExists } from "./queries.ts";

const providerSchema = z.strictObject({
  id: z.string().regex(/^(?!credential$)[a-z0-9-]+$/, "Use lower-case letters, digits and hyphens."),
  name: z.string().min(1),
  issuer: z.url({ protocol: /^https?$/ }),
  client_id: z.string().min(1),
  client_secret: z.string().min(1).optional(),
  /** Whoever the provider knows may make an account, invited or not. */
  open_signup: z.boolean().default(false),
});
export type Provider = z.infer<typeof providerSchema>;

export function identityProviders(env: Env): Provider[] {
  if (!env.OIDC_PROVIDERS) return [];
  try {
    return validate(z.array(providerSchema), JSON.parse(env.OIDC_PROVIDERS));
  } catch (error) {
    // The parser's own message would quote the text, client secret and all.
    const fault = error instanceof AppError ? error.message : "It is not valid JSON.";
    throw new AppError("unavailable", "invalid_settings", `The server's OIDC_PROVIDERS setting is wrong. ${fault}`);
  }
}

export function isSignUpOpen(env: Env): boolean {
  return env.OPEN_SIGNUP === "true";
}

/** On one machine a request's `Host` is the client's to choose, so a mailed link needs `PUBLIC_URL`. */
export function canSendMail(env: Env): env is Env & { MAIL_URL: string } {
  return Boolean(env.MAIL_URL && env.MAIL_FROM && (env.PUBLIC_URL || env.SELF_HOSTED !== "true"));
}

export async function signInOptions(env: Env): Promise<SignInOptions> {
  return {
    needs_setup: !(await anyAccountExists(database(env))),
    open_signup: isSignUpOpen(env),
    password_reset_by_mail: canSendMail(env),
    providers: identityProviders(env).map(({ id, name }) => ({ id, name })),
  };
}
