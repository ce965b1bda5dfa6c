import { type OAuth2Tokens, validateAuthorizationCode } from "better-auth/oauth2";
import * as z from "zod";
import type { Provider } from "./settings.ts";

interface Grant {
  code: string;
  redirectURI: string;
  codeVerifier?: string;
}

const DISCOVERY_TIMEOUT_MS = 10_000;

const discoverySchema = z.object({
  token_endpoint: z.string(),
  token_endpoint_auth_methods_supported: z.array(z.string()).catch([]),
});

export function discoveryUrlOf({ issuer }: Provider): string {
  return `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
}

/** Sends the client secret as the provider's discovery document asks, which Better Auth does not read. */
export async function redeemCode(provider: Provider, grant: Grant): Promise<OAuth2Tokens> {
  const reply = await fetch(discoveryUrlOf(provider), { signal: AbortSignal.timeout(DISCOVERY_TIMEOUT_MS) });
  const { token_endpoint, token_endpoint_auth_methods_supported: methods } = discoverySchema.parse(await reply.json());
  const options = { clientId: provider.client_id, clientSecret: provider.client_secret };
  const redeem = (authentication: "basic" | "post"): Promise<OAuth2Tokens> =>
    validateAuthorizationCode({ ...grant, options, tokenEndpoint: token_endpoint, authentication });

  const [takesBasic, takesPost] = [methods.includes("client_secret_basic"), methods.includes("client_secret_post")];
  if (!provider.client_secret) return redeem("post");
  if (takesBasic !== takesPost) return redeem(takesBasic ? "basic" : "post");
  // Where both are listed, a client may be registered for one. Where none is, the standard's default is Basic,
  // yet some such providers take only the body. A code is not used up by a request whose client was refused.
  const [first, second] = takesPost ? (["post", "basic"] as const) : (["basic", "post"] as const);
  return redeem(first).catch(() => redeem(second));
}
