import { type Context, Hono } from "hono";
import * as z from "zod";
import { nameSchema } from "../../../core/contracts/common.ts";
import { emailSchema, newPasswordSchema, tokenSchema } from "../../../core/contracts/identity.ts";
import { conflict, notFound } from "../../../core/errors.ts";
import { LIMITS, PASSWORD_LENGTH } from "../../../core/limits.ts";
import { validate } from "../../../core/validation/validate.ts";
import type { Env } from "../../../platform/env.ts";
import type { AppEnv } from "../../../platform/http/envelope.ts";
import { assertSameOrigin } from "../../../platform/http/origin.ts";
import { readJson } from "../../../platform/http/request-body.ts";
import { logError } from "../../../platform/log.ts";
import { acceptInvitation } from "../invitations/accept.ts";
import { assertMaySignUp } from "./admission.ts";
import { countAttempt } from "./attempts.ts";
import { redeemSignInLink, setUpFirstOwner } from "./first-owner.ts";
import { mailResetLink } from "./password-reset.ts";
import { authFor, callAuth, signedInPerson } from "./session.ts";
import { canSendMail, identityProviders } from "./settings.ts";

interface Posted<Body> {
  env: Env;
  request: Request;
  body: Body;
  context: Context<AppEnv>;
  /** Passes the request on to Better Auth's route of the same path. */
  pass(body?: object): Promise<Response>;
}

/** Only the routes named here reach Better Auth. */
export const signInRoutes = new Hono<AppEnv>();

const newAccount = { name: nameSchema, email: emailSchema, password: newPasswordSchema };
const anyPassword = z.string().max(PASSWORD_LENGTH.max);
const returnAddress = z.string().max(2_000).optional();

post("/setup", { ...newAccount, token: tokenSchema.optional(), organization: nameSchema.optional() }, (call) =>
  setUpFirstOwner(call.env, call.request, call.body),
);

post("/sign-up/email", { ...newAccount, invitation: tokenSchema.optional() }, async ({ env, request, body, pass }) => {
  const { invitation, ...account } = body;
  await countAttempt(env, request, { purpose: "sign-up" });
  await assertMaySignUp(env, account.email, invitation);
  const reply = await pass(account);
  if (!invitation) return reply;
  const { user } = await reply.clone().json<{ user: { id: string } }>();
  await acceptInvitation(env, user.id, invitation);
  return reply;
});

post("/sign-in/email", { email: emailSchema, password: anyPassword }, async ({ env, request, body, pass }) => {
  const takeBack = await countAttempt(env, request, { purpose: "password", account: body.email });
  const reply = await pass();
  await takeBack();
  return reply;
});

post("/sign-out", {}, ({ pass }) => pass());

post("/update-user", { name: nameSchema }, ({ pass }) => pass());

post("/change-password", { currentPassword: anyPassword, newPassword: newPasswordSchema }, async (call) => {
  const { env, request, body, pass } = call;
  const person = await signedInPerson(env, request);
  const takeBack = await countAttempt(env, request, { purpose: "password", account: person?.email });
  const reply = await pass({ ...body, revokeOtherSessions: true });
  await takeBack();
  return reply;
});

post("/request-password-reset", { email: emailSchema }, async ({ env, request, body, context }) => {
  if (!canSendMail(env)) {
    throw conflict(
      "mail_not_configured",
      "This server sends no mail. Ask its operator for a link to reset your password.",
    );
  }
  await countAttempt(env, request, { purpose: "reset", account: body.email });
  // After the reply, so that neither it nor its timing tells whether the account exists.
  context.executionCtx.waitUntil(
    mailResetLink(env, request, body.email).catch((error) => logError("mail_failed", error)),
  );
  return Response.json({ status: true });
});

post("/reset-password", { token: tokenSchema, newPassword: newPasswordSchema }, ({ pass }) => pass());

for (const path of ["/sign-in/social", "/link-social"]) {
  post(path, { provider: z.string(), callbackURL: returnAddress, errorCallbackURL: returnAddress }, async (call) => {
    const { env, request, body, pass } = call;
    if (!identityProviders(env).some(({ id }) => id === body.provider)) throw notFound("sign-in provider");
    await countAttempt(env, request, { purpose: "provider" });
    return pass({ callbackURL: "/", ...body });
  });
}

signInRoutes.get("/callback/:provider", async ({ env, req }) => {
  await countAttempt(env, req.raw, { purpose: "provider" });
  return (await authFor(env, req.raw, { withProviders: true })).handler(req.raw);
});

signInRoutes.get("/get-session", async ({ env, req }) => (await authFor(env, req.raw)).handler(req.raw));

signInRoutes.get("/sign-in/link", ({ env, req }) =>
  redeemSignInLink(env, req.raw, { token: req.query("token") ?? "", project: req.query("project") ?? "" }),
);

function post<Shape extends z.ZodRawShape>(
  path: string,
  shape: Shape,
  handle: (posted: Posted<z.output<z.ZodObject<Shape>>>) => Promise<Response>,
): void {
  signInRoutes.post(path, async (context) => {
    const { env } = context;
    const request = context.req.raw;
    assertSameOrigin(env, request);
    const body = validate(z.object(shape), await readJson(request, LIMITS.requestBytes));
    return handle({ env, request, body, context, pass: (sent = body) => callAuth(env, request, path, sent) });
  });
}
