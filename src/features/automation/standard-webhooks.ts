// The library brings its own cryptography, so it is loaded on first use and not at start-up.

export async function standardHeaders(secret: string, id: string, payload: string): Promise<Record<string, string>> {
  const { Webhook } = await import("standardwebhooks");
  const seconds = Math.floor(Date.now() / 1000);
  return {
    "webhook-id": id,
    "webhook-timestamp": String(seconds),
    "webhook-signature": new Webhook(secret).sign(id, new Date(seconds * 1000), payload),
  };
}

/** Why a delivery is not genuine and at most five minutes old, or null if it is. */
export async function standardRefusal(secret: string, headers: Headers, body: Uint8Array): Promise<string | null> {
  const { Webhook, WebhookVerificationError } = await import("standardwebhooks");
  try {
    new Webhook(secret).verify(body, Object.fromEntries(headers), { jsonParse: false });
    return null;
  } catch (error) {
    if (error instanceof WebhookVerificationError) return error.message;
    throw error;
  }
}
