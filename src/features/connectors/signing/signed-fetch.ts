import type { Signing } from "../../../core/contracts/signing.ts";
import { isAmongOrigins } from "../../../core/request/origins.ts";
import { signatureHeader } from "../../../core/request/signing.ts";
import { foreignOrigin } from "../calling/foreign-origin.ts";
import { hmacSigner } from "./hmac.ts";
import type { Signer } from "./signer.ts";

/** Throws for a key that cannot sign. The libraries are loaded only for a connector that needs them. */
export async function signerOf(signing: Signing, learn: (token: string) => void = () => {}): Promise<Signer> {
  if (signing.type === "hmac") return hmacSigner(signing);
  if (signing.type === "aws_sigv4") return (await import("./aws.ts")).awsSigner(signing);
  return (await import("./jwt.ts")).jwtSigner(signing, learn);
}

/** Signs each request over the very bytes that are sent. A signature is a credential, so it goes to `origins` only. */
export async function signedFetch(
  send: typeof fetch,
  signing: Signing,
  origins: string[],
  learn: (token: string) => void,
): Promise<typeof fetch> {
  const sign = await signerOf(signing, learn);
  return async (input, init) => {
    const request = new Request(input, init);
    const { method, url } = request;
    // A step may prove itself in its own way.
    if (request.headers.has(signatureHeader(signing))) return send(request);
    if (!isAmongOrigins(new URL(url).origin, origins)) throw foreignOrigin(new URL(url));
    const headers = new Headers(request.headers);
    const body = request.body && (await request.bytes());
    for (const [name, value] of await sign({ method, url, headers, body: body ?? new Uint8Array() }))
      headers.set(name, value);
    return send(url, { ...init, method, headers, body, signal: request.signal });
  };
}
