import { createHmac } from "node:crypto";
import type { HmacSigning } from "../../../core/contracts/signing.ts";
import { fillPattern, splitPattern } from "../../../core/request/signing.ts";
import { refusalAt } from "../../../core/validation/error-place.ts";
import type { Signer } from "./signer.ts";

const WRITTEN_AS = { text: /./s, hex: /^(?:[\da-f]{2})+$/i, base64: /^[\w+/-]+={0,2}$/ };

export function hmacSigner(signing: HmacSigning): Signer {
  const { secret, secret_encoding, algorithm, encoding, header, timestamp_header } = signing;
  // Node would skip what it cannot read, and sign with another key.
  if (!WRITTEN_AS[secret_encoding].test(secret)) {
    throw refusalAt("signing.secret", "invalid_signing", `It is not ${secret_encoding}. Check it and secret_encoding.`);
  }
  const key = Buffer.from(secret, secret_encoding === "text" ? "utf8" : secret_encoding);
  const payload = splitPattern(signing.payload);
  return async ({ method, url, body }) => {
    const { pathname, search } = new URL(url);
    const timestamp = String(Math.floor(Date.now() / 1000));
    const parts: Record<string, string | Uint8Array> = { body, timestamp, method, path: pathname + search };
    const hmac = createHmac(algorithm, key);
    for (const [index, part] of payload.entries()) hmac.update(index % 2 === 0 ? part : (parts[part] ?? ""));
    const proof: [string, string] = [
      header,
      fillPattern(signing.value, { signature: hmac.digest(encoding), timestamp }),
    ];
    return timestamp_header ? [proof, [timestamp_header, timestamp]] : [proof];
  };
}
