import { invalid } from "../../core/errors.ts";
import type { Env } from "../env.ts";
import { arrivalTime, relayFailure } from "./relay/relayed-fetch.ts";
import { type Outgoing, type Transfer, transfer } from "./transport.ts";

export interface Closing {
  /** `null` if the connection broke. */
  code: number | null;
  reason: string;
  /** Set if it was the relay that went. */
  cause: Error | null;
}

export interface SocketListener {
  frame(text: string, arrivedAt: number): void;
  closed(closing: Closing): void;
}

/** A WebSocket to an address that a user gave. Frames that come while nobody listens are dropped. */
export class Socket {
  listener: SocketListener | null = null;
  closing: Closing | null = null;
  readonly headers: Headers;
  readonly #socket: WebSocket;

  constructor(response: Response, socket: WebSocket) {
    this.headers = response.headers;
    this.#socket = socket;
    const close = (code: number | null, reason: string): void => {
      if (this.closing) return;
      this.closing = { code, reason, cause: relayFailure(response) };
      this.listener?.closed(this.closing);
    };
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => {
      const text = typeof data === "string" ? data : textOfBytes(data as ArrayBuffer);
      if (text !== null) this.listener?.frame(text, arrivalTime(response));
    });
    socket.addEventListener("close", ({ code, reason }) => close(code === 1006 ? null : code, reason));
    socket.addEventListener("error", () => close(null, ""));
    socket.accept();
  }

  send(text: string): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  close(): void {
    this.listener = null;
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.close(1000);
  }
}

/** Bytes that are not text, such as speech, are no part of the answer. */
function textOfBytes(bytes: ArrayBuffer): string | null {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/** The handshake is a request like any other, so it passes the same guard or relay. Without a socket, it says why. */
export async function openSocket(
  env: Env,
  send: typeof fetch,
  outgoing: Omit<Outgoing, "method" | "body">,
): Promise<Socket | Transfer> {
  let upgraded: Response | undefined;
  const upgrade: typeof fetch = async (url, init) => {
    const response = await send(url, init);
    if (response.webSocket) upgraded = response;
    else if (response.ok) {
      await response.body?.cancel();
      throw invalid(
        "not_a_websocket",
        `The endpoint answered HTTP ${response.status} and opened no WebSocket. Check the address.`,
      );
    }
    return upgraded ? new Response(null) : response;
  };
  const headers: Outgoing["headers"] = [...outgoing.headers, ["Upgrade", "websocket"]];
  const refused = await transfer(env, upgrade, { ...outgoing, headers, method: "GET", body: null });
  return upgraded?.webSocket ? new Socket(upgraded, upgraded.webSocket) : refused;
}
