import { createHash, createHmac, randomBytes } from "node:crypto";
import type { TriggerScheme } from "../../../core/contracts/automation.ts";
import { isSameToken, randomToken } from "../../../platform/secrets/tokens.ts";
import { newSigningSecret } from "../secrets.ts";
import { standardRefusal } from "../standard-webhooks.ts";

/** How a kind of sender proves itself and names its deliveries. */
interface Scheme {
  newSecret(): string;
  /** What is wrong with a delivery's proof, or null. */
  refusal(secret: string, headers: Headers, body: Uint8Array): Promise<string | null>;
  /** The same for every retry of a delivery. */
  deliveryId(headers: Headers, body: Uint8Array): string | null;
}

export const SCHEMES: Record<TriggerScheme, Scheme> = {
  standard: {
    newSecret: newSigningSecret,
    async refusal(secret, headers, body) {
      const cause = await standardRefusal(secret, headers, body);
      return cause && `${cause}. Send webhook-id, webhook-timestamp and webhook-signature, signed within five minutes.`;
    },
    deliveryId: (headers) => headers.get("webhook-id"),
  },
  github: {
    newSecret: () => randomBytes(32).toString("hex"),
    async refusal(secret, headers, body) {
      const expected = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
      if (isSameToken(headers.get("x-hub-signature-256") ?? "", expected)) return null;
      return "X-Hub-Signature-256 is missing or wrong. Give the GitHub webhook this trigger's secret.";
    },
    // GitHub signs only the body, so whoever captures a delivery can give it any other id.
    deliveryId: (_, body) => createHash("sha256").update(body).digest("hex"),
  },
  token: {
    newSecret: () => `plt_${randomToken()}`,
    async refusal(secret, headers) {
      const [, token = ""] = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "") ?? [];
      return isSameToken(token, secret) ? null : `Send this trigger's secret as "Authorization: Bearer SECRET".`;
    },
    deliveryId: (headers) => headers.get("idempotency-key") ?? headers.get("webhook-id"),
  },
};
