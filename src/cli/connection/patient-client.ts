import { setTimeout as sleep } from "node:timers/promises";
import { type Client, createClient } from "../../client/client.ts";
import { AppError, messageOf } from "../../core/errors.ts";
import { unlessStopping } from "../shutdown.ts";
import type { Server } from "./server.ts";

/** Long enough for a server to restart. */
const PATIENCE_MS = 90_000;
const PAUSE_MS = 500;
const PASSING_FAULTS = [502, 503, 504];

/** A client that waits out rate limits and restarts, so that a long run is not lost to one request. */
export function patientClient(server: Server, apiKey: string): Client {
  let hasAnswered = false;

  async function attempt(path: string, init: RequestInit): Promise<Response | Error> {
    // To be able to follow a redirect, `fetch` would keep a whole upload in memory.
    const reply = await fetch(server.url + path, { ...init, redirect: "error" }).catch((error: Error) => error);
    if (reply instanceof Response) hasAnswered = true;
    else await unlessStopping();
    return reply;
  }

  async function send(path: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
    const repeatable = init.method !== "POST" || new Headers(init.headers).has("idempotency-key");
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const reply = await attempt(String(path), init);
      const inTime = Date.now() < deadline;
      if (reply instanceof Error) {
        if (server.standing && !hasAnswered) throw unreachable("invalid", server, reply);
        if (!inTime || !(repeatable || wasNeverSent(reply))) throw unreachable("unavailable", server, reply);
        await server.reconnect();
        await sleep(PAUSE_MS);
        continue;
      }
      const waitMs = pauseAfter(reply, repeatable);
      if (waitMs === null || Date.now() + waitMs > deadline) return reply;
      await reply.body?.cancel();
      await sleep(waitMs);
    }
  }

  return createClient({ baseUrl: "", apiKey, fetch: send });
}

/** Null for a reply that asking again would not change. */
function pauseAfter({ status, headers }: Response, repeatable: boolean): number | null {
  if (status === 429 && headers.has("retry-after")) return Number(headers.get("retry-after")) * 1000 || PAUSE_MS;
  return repeatable && PASSING_FAULTS.includes(status) ? PAUSE_MS : null;
}

function wasNeverSent(error: Error): boolean {
  return (error.cause as NodeJS.ErrnoException | undefined)?.code === "ECONNREFUSED";
}

function unreachable(kind: "invalid" | "unavailable", server: Server, error: Error): AppError {
  const cause = messageOf(error.cause ?? error) || "the connection failed";
  const message = `Cannot reach Plumbline at ${server.url} (${cause}). Check the address, and that the server is running.`;
  return new AppError(kind, "server_unreachable", message);
}
