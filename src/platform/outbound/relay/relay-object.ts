import { DurableObject } from "cloudflare:workers";
import {
  CLOSED_AS_DELETED,
  decodeFrames,
  encodeFrame,
  PING,
  PING_MS,
  PONG,
  RENEW_MS,
  SILENCE_MS,
} from "../../../core/relay/frames.ts";
import type { Env } from "../../env.ts";

declare module "../../env.ts" {
  interface Env {
    RELAYS: DurableObjectNamespace<RelayObject>;
  }
}

/** Kept with a relay's socket, so that it outlasts hibernation. */
interface Lease {
  renewedAt: number;
}

interface Call {
  caller: WebSocket;
  relay: WebSocket;
}

export interface RelayStatus {
  connections: number;
  open_calls: number;
}

const LEASE_MS = 2.5 * RENEW_MS;

/** One for each relay's name in a project. It passes frames between callers and relay processes, and stores nothing. */
export class RelayObject extends DurableObject<Env> {
  /** An open call keeps the object awake. */
  readonly #calls = new Map<string, Call>();
  readonly #heardAt = new WeakMap<WebSocket, number>();
  #turn = 0;
  #watch: ReturnType<typeof setInterval> | undefined;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
  }

  /** `?instance=` connects a relay process, and `?call=` opens a call through one. */
  override fetch(request: Request): Response {
    const { searchParams } = new URL(request.url);
    const instance = searchParams.get("instance");
    return instance ? this.#connect(instance) : this.#open(searchParams.get("call") ?? "");
  }

  override webSocketMessage(relay: WebSocket, message: string | ArrayBuffer): void {
    if (typeof message === "string") return;
    this.#heardAt.set(relay, Date.now());
    for (const [id, frames] of Map.groupBy(decodeFrames(message), ({ call }) => call)) {
      const call = this.#calls.get(id);
      if (call?.relay === relay) sendIfOpen(call.caller, Buffer.concat(frames.map(({ bytes }) => bytes)));
    }
  }

  override webSocketClose(relay: WebSocket): void {
    this.#drop(relay);
  }

  override webSocketError(relay: WebSocket): void {
    this.#drop(relay);
  }

  status(): RelayStatus {
    return { connections: this.#living().length, open_calls: this.#calls.size };
  }

  renew(instance: string): RelayStatus {
    for (const relay of this.ctx.getWebSockets(instance)) lease(relay);
    return this.status();
  }

  disconnect(): void {
    for (const relay of this.ctx.getWebSockets()) this.#drop(relay, CLOSED_AS_DELETED);
  }

  #connect(instance: string): Response {
    // A process connects again only once it has given up its earlier connection.
    for (const earlier of this.ctx.getWebSockets(instance)) this.#drop(earlier);
    const { 0: client, 1: relay } = new WebSocketPair();
    this.ctx.acceptWebSocket(relay, [instance]);
    lease(relay);
    return new Response(null, { status: 101, webSocket: client });
  }

  #open(id: string): Response {
    const living = this.#living();
    const relay = living[this.#turn++ % living.length];
    if (!relay) return new Response(null, { status: 503 });
    const { 0: client, 1: caller } = new WebSocketPair();
    caller.binaryType = "arraybuffer";
    caller.accept();
    this.#calls.set(id, { caller, relay });
    this.#watch ??= setInterval(() => this.#living(), PING_MS);
    const hangUp = (): void => {
      if (this.#forget(id)) sendIfOpen(relay, encodeFrame(id, { type: "close" }));
    };
    caller.addEventListener("message", ({ data }) => sendIfOpen(relay, data));
    caller.addEventListener("close", hangUp);
    caller.addEventListener("error", hangUp);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** Drops the others. */
  #living(): WebSocket[] {
    return this.ctx.getWebSockets().filter((relay) => {
      const { renewedAt } = relay.deserializeAttachment() as Lease;
      const pingedAt = this.ctx.getWebSocketAutoResponseTimestamp(relay)?.getTime() ?? 0;
      const heardAt = Math.max(renewedAt, pingedAt, this.#heardAt.get(relay) ?? 0);
      const isLiving = isOpen(relay) && Date.now() < Math.min(heardAt + SILENCE_MS, renewedAt + LEASE_MS);
      if (!isLiving) this.#drop(relay);
      return isLiving;
    });
  }

  #drop(relay: WebSocket, code = 1001): void {
    for (const [id, call] of this.#calls) {
      if (call.relay !== relay) continue;
      this.#forget(id);
      if (isOpen(call.caller)) call.caller.close(1001);
    }
    if (isOpen(relay)) relay.close(code);
  }

  /** A timer would keep the object from hibernating. */
  #forget(id: string): boolean {
    const wasOpen = this.#calls.delete(id);
    if (this.#calls.size === 0) {
      clearInterval(this.#watch);
      this.#watch = undefined;
    }
    return wasOpen;
  }
}

function lease(relay: WebSocket): void {
  relay.serializeAttachment({ renewedAt: Date.now() } satisfies Lease);
}

function isOpen(socket: WebSocket): boolean {
  return socket.readyState === WebSocket.OPEN;
}

function sendIfOpen(socket: WebSocket, message: ArrayBuffer | Uint8Array | string): void {
  if (isOpen(socket)) socket.send(message);
}
