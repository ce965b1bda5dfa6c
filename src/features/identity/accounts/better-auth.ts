import type { Auth, BetterAuthOptions, BetterAuthPlugin } from "better-auth";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import { type GenericOAuthConfig, genericOAuth } from "better-auth/plugins/generic-oauth";
import { AUTH_PREFIX } from "../../../core/contracts/route.ts";
import { PASSWORD_LENGTH } from "../../../core/limits.ts";
import { database } from "../../../platform/db/database.ts";
import { accounts, sessions, users, verifications } from "../../../platform/db/schema/accounts.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import { log, logError } from "../../../platform/log.ts";
import { deriveKey, masterKeys } from "../../../platform/secrets/index.ts";
import { providerRefusal } from "./admission.ts";
import { FIRST_OWNER_ID, withdrawResetLinks } from "./queries.ts";
import { discoveryUrlOf, redeemCode } from "./redeem-code.ts";
import type { Provider } from "./settings.ts";

const SESSION_SECONDS = 30 * 86_400;
/** We only learn who someone is from a provider, so its tokens are not kept. */
const withoutTokens = { before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }) };

/** Reached only through `redeemSignInLink`, which has checked the operator's link. */
const firstOwnerSession: BetterAuthPlugin = {
  id: "first-owner",
  endpoints: {
    signInFirstOwner: createAuthEndpoint("/sign-in/first-owner", { method: "POST" }, async (call) => {
      const { internalAdapter } = call.context;
      const user = await internalAdapter.findUserById(FIRST_OWNER_ID);
      const session = await internalAdapter.createSession(FIRST_OWNER_ID);
      if (user && session) await setSessionCookie(call, { session, user });
      return call.json({});
    }),
  },
};

export function createAuth(env: Env, origin: string, providers: Provider[]): Auth {
  const db = database(env);
  const schema = { user: users, session: sessions, account: accounts, verification: verifications };
  const options: BetterAuthOptions = {
    baseURL: origin,
    basePath: AUTH_PREFIX,
    secret: deriveKey(masterKeys(env)[0], "sessions").toString("base64url"),
    database: drizzleAdapter(db, { provider: "sqlite", schema }),
    emailAndPassword: {
      enabled: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
      revokeSessionsOnPasswordReset: true,
      onPasswordReset: ({ user }) => withdrawResetLinks(db, user.id),
    },
    user: {
      validateUserInfo: ({ user, source: { action, oauth } }) =>
        action === "create-user" && oauth ? providerRefusal(env, user.email ?? "", oauth) : undefined,
    },
    session: { expiresIn: SESSION_SECONDS },
    // Addresses are not verified, so an equal address is no proof of being the same person.
    account: { accountLinking: { disableImplicitLinking: true, trustedProviders: providers.map(({ id }) => id) } },
    verification: { storeIdentifier: "hashed" },
    databaseHooks: { account: { create: withoutTokens, update: withoutTokens } },
    plugins: [firstOwnerSession, genericOAuth({ config: providers.map(providerConfig) })],
    // The routes in front count attempts and check the origin, by the same rules as for the rest of the API.
    rateLimit: { enabled: false },
    advanced: {
      disableCSRFCheck: true,
      disableOriginCheck: false,
      cookiePrefix: "plumbline",
      useSecureCookies: origin.startsWith("https:"),
      ipAddress: { disableIpTracking: true },
      database: { generateId: ({ model }) => newId(model === "user" ? "usr" : model.slice(0, 3)) },
    },
    onAPIError: { errorURL: "/sign-in" },
    // Its messages quote addresses and queries.
    logger: {
      level: "error",
      log: (_level, _message, cause) =>
        cause instanceof Error ? logError("sign_in_failed", cause) : log("warn", "sign_in_refused"),
    },
    telemetry: { enabled: false },
  };
  return betterAuth(options);
}

function providerConfig(provider: Provider): GenericOAuthConfig {
  return {
    providerId: provider.id,
    discoveryUrl: discoveryUrlOf(provider),
    clientId: provider.client_id,
    clientSecret: provider.client_secret,
    getToken: (grant) => redeemCode(provider, grant),
    scopes: ["openid", "email", "profile"],
    requireIdTokenVerification: true,
    mapProfileToUser: ({ name, email }) => ({ name: name || email || "" }),
  };
}
