import { createClient } from "../../src/client/client.ts";
import { isLost, newIdempotencyKey } from "../../src/client/repeats.ts";

export async function fetchOrExplain(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(input, init);
  } catch (cause) {
    if (init?.signal?.aborted) throw cause;
    throw new Error("The server could not be reached. Check your connection and try again.", { cause });
  }
}

/** The keys of changes that have had no answer yet, by what they sent. */
const unanswered = new Map<string, string>();

/** A change that is sent again before it was answered, as after a lost connection, is made only once. */
async function fetchOnce(input: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  if (!["POST", "PATCH"].includes(init.method ?? "") || headers.has("idempotency-key"))
    return fetchOrExplain(input, init);
  const sent = `${input} ${init.body instanceof Blob ? init.body.size : init.body}`;
  const key = unanswered.get(sent) ?? newIdempotencyKey();
  unanswered.set(sent, key);
  headers.set("idempotency-key", key);
  const response = await fetchOrExplain(input, { ...init, headers });
  if (!isLost(response.status)) unanswered.delete(sent);
  return response;
}

export const api = createClient({ baseUrl: "", fetch: fetchOnce });
