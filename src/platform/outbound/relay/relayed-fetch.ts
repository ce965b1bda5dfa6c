import { sendableCloseCode } from "../../../core/relay/frames.ts";
import type { Env } from "../../env.ts";
import type { Scope } from "../../scope.ts";
import { RelayedCall } from "./relayed-call.ts";

const WITHOUT_BODY = [204, 205, 304];

const calls = new WeakMap<Response, RelayedCall>();

/** `fetch`, with its streams and WebSockets, made by the project's relay of this name. */
export async function relayedFetch(env: Env, scope: Scope, name: string, request: Request): Promise<Response> {
  const { method, url, headers, body, signal } = request;
  const call = await RelayedCall.open(env, scope, name);
  try {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => call.end(signal.reason), { once: true });
    let last: Uint8Array | undefined;
    for await (const chunk of body ?? []) {
      if (last) call.send({ type: "body" }, last);
      last = chunk;
    }
    call.send({ type: "request", method, url, headers: [...headers] }, last);
    const response = await responseOf(call);
    calls.set(response, call);
    return response;
  } catch (error) {
    call.end();
    throw error;
  }
}

export function isRelayed(response: Response): boolean {
  return calls.has(response);
}

/** When the part of this response that was last read arrived. The way to and from a relay does not count. */
export function arrivalTime(response: Response): number {
  return calls.get(response)?.arrivedAt ?? Date.now();
}

/** Why a relayed WebSocket closed, if the endpoint did not close it. */
export function relayFailure(response: Response): Error | null {
  return calls.get(response)?.failure ?? null;
}

async function responseOf(call: RelayedCall): Promise<Response> {
  const { head } = await call.next();
  if (head.type !== "response") throw new TypeError("The relay's reply is out of order.");
  const { status, headers } = head;
  if (status === 101) return new Response(null, { status, headers, webSocket: webSocketOf(call) });
  if (!WITHOUT_BODY.includes(status)) return new Response(bodyOf(call), { status, headers });
  call.end();
  return new Response(null, { status, headers });
}

/** It reads nothing ahead, so that the call's time is that of the part in the reader's hands. */
function bodyOf(call: RelayedCall): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const { head, payload } = await call.next();
        if (head.type === "data") return controller.enqueue(payload);
        call.end();
        controller.close();
      },
      cancel: () => call.end(),
    },
    { highWaterMark: 0 },
  );
}

function webSocketOf(call: RelayedCall): WebSocket {
  const { 0: client, 1: near } = new WebSocketPair();
  near.binaryType = "arraybuffer";
  near.accept();
  near.addEventListener("message", ({ data }) => {
    const text = typeof data === "string";
    call.send({ type: "message", text }, text ? Buffer.from(data) : new Uint8Array(data));
  });
  near.addEventListener("close", ({ code, reason }) => {
    call.send({ type: "close", code, reason });
    call.end();
  });
  near.addEventListener("error", () => call.end());
  void passMessages(call, near);
  return client;
}

async function passMessages(call: RelayedCall, near: WebSocket): Promise<void> {
  let closing: { code?: number; reason?: string } = { code: 1011 };
  try {
    let { head, payload } = await call.next();
    for (; head.type === "message"; { head, payload } = await call.next()) {
      near.send(head.text ? new TextDecoder().decode(payload) : payload);
    }
    if (head.type === "close") closing = head;
  } catch {
    // A socket cannot carry the cause, so `relayFailure` gives it.
  }
  call.end();
  if (near.readyState === WebSocket.OPEN) near.close(sendableCloseCode(closing.code), closing.reason);
}
