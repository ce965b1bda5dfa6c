import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { ApiError } from "../../client/client.ts";
import type { Relay } from "../../core/contracts/relay.ts";
import { AppError, conflict, messageOf } from "../../core/errors.ts";
import { CLOSED_AS_DELETED, RENEW_MS, SILENCE_MS } from "../../core/relay/frames.ts";
import { credential, type Session } from "../connection/session.ts";
import { note, warn } from "../terminal.ts";
import { takeCalls } from "./take-calls.ts";

export interface RelaySettings {
  name: string;
  allow: string[];
  temporary?: boolean;
}

export interface RunningRelay {
  /** Rejects when the server will not have this relay any more. It outlasts any outage. */
  ended: Promise<void>;
  /** False if the name is that of a standing relay, which this process has joined. */
  isTemporary: boolean;
  stop(): void;
}

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5_000;

/** Resolves once the relay is connected. */
export async function startRelay({ api, project, server }: Session, settings: RelaySettings): Promise<RunningRelay> {
  const { name, allow } = settings;
  const instance = randomUUID();
  const warned = new Set<string>();
  let isStopped = false;
  let isTemporary = false;

  function report(): Promise<Relay> {
    return api.put("/projects/{project}/relays", { params: { project }, body: { ...settings, instance } });
  }

  async function connect(): Promise<{ socket: WebSocket; closed: Promise<number> }> {
    isTemporary = (await report()).temporary;
    const url =
      server.url +
      api.url("/projects/{project}/relays/{relay}/socket", {
        params: { project, relay: name },
        query: { instance },
      });
    const socket = new WebSocket(url, {
      headers: { authorization: `Bearer ${credential("PLUMBLINE_API_KEY")}`, "user-agent": "Plumbline" },
      // Node's own agents go through HTTPS_PROXY when NODE_USE_ENV_PROXY is set, as its `fetch` does.
      agent: (url.startsWith("https:") ? https : http).globalAgent,
      handshakeTimeout: SILENCE_MS,
      perMessageDeflate: false,
    });
    // A call may come with the handshake's reply, before anything that awaits it has run.
    const closed = new Promise<number>((resolve) =>
      socket.once("open", () => resolve(takeCalls(socket, allow, warnOnce))),
    );
    await once(
      socket.on("error", () => {}),
      "open",
    ).catch((error: Error) => {
      const message = `No WebSocket to the server could be opened (${error.message}). Let any proxy on the way pass those.`;
      throw new AppError("unavailable", "relay_not_connected", message);
    });
    return { socket, closed };
  }

  function warnOnce(message: string): void {
    if (!warned.has(message)) warn(message);
    warned.add(message);
  }

  async function reconnect(): Promise<void> {
    note(`The relay "${name}" lost its connection to the server. Connecting again.`);
    for (let pauseMs = FIRST_PAUSE_MS; !isStopped; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      await sleep(pauseMs);
      try {
        link = await connect();
        return note(`The relay "${name}" is connected again.`);
      } catch (error) {
        if (isRefusal(error)) throw error;
        warnOnce(messageOf(error));
      }
    }
  }

  async function stayConnected(): Promise<void> {
    while (!isStopped) {
      const code = await link.closed;
      if (isStopped) return;
      if (code === CLOSED_AS_DELETED) throw conflict("relay_deleted", `An admin has deleted the relay "${name}".`);
      await reconnect();
    }
  }

  function stop(): void {
    isStopped = true;
    clearInterval(renewals);
    link.socket.terminate();
  }

  let link = await connect();
  // Connecting again meets the same refusal, and ends the relay with it.
  const renewals = setInterval(() => report().catch((error) => isRefusal(error) && link.socket.terminate()), RENEW_MS);
  return { ended: stayConnected().finally(stop), isTemporary, stop };
}

/** A proxy may answer anything while the server is down, so only the server's own word counts. */
function isRefusal(error: unknown): boolean {
  if (!(error instanceof ApiError) || error.problem.code === "unexpected_reply") return false;
  return [401, 403, 404].includes(error.problem.status);
}
