import { AppError } from "../../core/errors.ts";
import type { Authorize } from "../../platform/http/endpoint.ts";

export const authorize: Authorize = async (_env, _request, access) => {
  if (access === "public") return { actor: null, scope: null };
  throw new AppError("unauthenticated", "unauthenticated", "Sign in, or send an API key.");
};
