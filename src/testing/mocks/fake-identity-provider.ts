import { createHash, generateKeyPairSync, type KeyObject, randomUUID, sign } from "node:crypto";
import { type Mock, startMock } from "./mock-server.ts";

export interface FakeIdentityProvider extends Mock {
  /** Plays the person at the provider's page. Returns the address that the browser is sent back to. */
  approve(authorizationUrl: string, claims: object): string;
}

/** An OpenID Connect provider that insists on PKCE and signs its ID tokens. It takes a client's secret in one way only. */
export async function startFakeIdentityProvider(
  method: "client_secret_basic" | "client_secret_post" = "client_secret_post",
): Promise<FakeIdentityProvider> {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const grants = new Map<string, { asked: URLSearchParams; claims: object }>();

  const mock: Mock = await startMock(({ path, body, headers }) => {
    if (path === "/.well-known/openid-configuration") {
      return { ...configurationOf(mock.url), token_endpoint_auth_methods_supported: [method] };
    }
    if (path === "/keys") return { keys: [{ ...publicKey.export({ format: "jwk" }), kid: "1", alg: "RS256" }] };
    const form = new URLSearchParams(body);
    const used = form.has("client_secret") ? "client_secret_post" : headers.authorization && "client_secret_basic";
    if (used !== method) return Response.json({ error: "invalid_client" }, { status: 401 });
    const grant = grants.get(form.get("code") ?? "");
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (grant?.asked.get("code_challenge") !== challenge)
      return Response.json({ error: "invalid_grant" }, { status: 400 });
    const iat = Math.floor(Date.now() / 1000);
    const { client_id: aud, nonce } = Object.fromEntries(grant.asked);
    const id_token = signedToken({ iss: mock.url, aud, nonce, iat, exp: iat + 300, ...grant.claims }, privateKey);
    return { token_type: "Bearer", access_token: "provider-access-token", id_token };
  });

  return {
    ...mock,
    approve(authorizationUrl, claims) {
      const asked = new URL(authorizationUrl).searchParams;
      const code = randomUUID();
      grants.set(code, { asked, claims });
      return `${asked.get("redirect_uri")}?${new URLSearchParams({ code, state: asked.get("state") ?? "" })}`;
    },
  };
}

function configurationOf(issuer: string): object {
  return {
    issuer,
    authorization_endpoint: `${issuer}/authorize`,
    token_endpoint: `${issuer}/token`,
    jwks_uri: `${issuer}/keys`,
    id_token_signing_alg_values_supported: ["RS256"],
  };
}

function signedToken(claims: object, key: KeyObject): string {
  const text = [{ alg: "RS256", kid: "1" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${text}.${sign("sha256", Buffer.from(text), key).toString("base64url")}`;
}
