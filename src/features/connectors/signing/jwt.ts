import { createPrivateKey } from "node:crypto";
import { type CryptoKey, importPKCS8, SignJWT } from "jose";
import type { JwtSigning } from "../../../core/contracts/signing.ts";
import { fillPattern } from "../../../core/request/signing.ts";
import { refusalAt } from "../../../core/validation/error-place.ts";
import type { Signer } from "./signer.ts";

interface SigningKey {
  key: CryptoKey | Uint8Array;
  algorithm: string;
}

const BY_KEY: Record<string, string> = {
  RSA: "RS256",
  "P-256": "ES256",
  "P-384": "ES384",
  "P-521": "ES512",
  Ed25519: "EdDSA",
};

/** A token serves for half of its life. `learn` is told each one, to mask it. */
export async function jwtSigner(signing: JwtSigning, learn: (token: string) => void): Promise<Signer> {
  const { claims, key_id, lifetime_seconds } = signing;
  const { key, algorithm } = await readKey(signing);
  const issue = async (): Promise<{ token: string; renewAt: number }> => {
    const iat = Math.floor(Date.now() / 1000);
    const token = await new SignJWT({ ...claims, iat, exp: iat + lifetime_seconds })
      .setProtectedHeader({ alg: algorithm, typ: "JWT", kid: key_id })
      .sign(key);
    learn(token);
    return { token, renewAt: (iat + lifetime_seconds / 2) * 1000 };
  };
  let issued = await issue().catch(() =>
    refuse(`It cannot sign with ${algorithm}. An RSA key needs 2,048 bits or more.`),
  );
  return async () => {
    if (issued.renewAt <= Date.now()) issued = await issue();
    return [[signing.header, fillPattern(signing.value, { token: issued.token })]];
  };
}

async function readKey({ key, algorithm: named }: JwtSigning): Promise<SigningKey> {
  const [, label, content = ""] = /-----BEGIN ((?:\w+ )?PRIVATE KEY)-----([^-]+)/.exec(key) ?? [];
  const isShared = named ? named.startsWith("HS") : !key.includes("-----BEGIN");
  if (isShared && label)
    return refuse(`${named} takes a shared secret, and this is a private key. Leave out algorithm.`);
  if (isShared) return { key: new TextEncoder().encode(key), algorithm: named ?? "HS256" };
  try {
    // In a variable or a one-line field, a key's line breaks become `\n` or spaces, or are lost.
    const lines = content.replace(/\\[rn]|\s/g, "").replace(/.{1,64}/g, "$&\n");
    const parsed = createPrivateKey(`-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`);
    const { kty, crv } = parsed.export({ format: "jwk" });
    const algorithm = named ?? BY_KEY[crv ?? kty ?? ""] ?? "";
    return { key: await importPKCS8(String(parsed.export({ type: "pkcs8", format: "pem" })), algorithm), algorithm };
  } catch {
    return refuse(`It is not a private key${named ? ` for ${named}` : ""} in PEM form, without a passphrase.`);
  }
}

function refuse(message: string): never {
  throw refusalAt("signing.key", "invalid_signing", message);
}
