import { createClient } from "../../src/client/client.ts";

export async function fetchOrExplain(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(input, init);
  } catch (cause) {
    if (init?.signal?.aborted) throw cause;
    throw new Error("The server could not be reached. Check your connection and try again.", { cause });
  }
}

export const api = createClient({ baseUrl: "", fetch: fetchOrExplain });
