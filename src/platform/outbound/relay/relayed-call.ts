import { invalid } from "../../../core/errors.ts";
import { decodeFrames, encodeFrame, type Frame, type FromRelay, type ToRelay } from "../../../core/relay/frames.ts";
import type { Env } from "../../env.ts";
import type { Scope } from "../../scope.ts";
import { relayObject, relayOffline, upgradeRelay } from "./reach-relay.ts";

/** The caller's end of one call through a relay. */
export class RelayedCall {
  /** When the frame last read would have come, had the endpoint been as near to us as it is to the relay. */
  arrivedAt = Date.now();
  /** Why the call ended early, once `next` has thrown it. */
  failure: Error | null = null;
  readonly #id: string;
  readonly #socket: WebSocket;
  readonly #frames: Frame<FromRelay>[] = [];
  #sentAt = Date.now();
  #ending: Error | null = null;
  #wake: (() => void) | undefined;

  static async open(env: Env, scope: Scope, name: string): Promise<RelayedCall> {
    const [call, startedAt] = [crypto.randomUUID(), Date.now()];
    // The object is reset by a deployment, which also ends the relay's connection.
    const reply = await upgradeRelay(relayObject(env, scope, name), { call }).catch(() => null);
    if (!reply?.webSocket) throw relayOffline(name);
    return new RelayedCall(call, reply.webSocket, name, startedAt);
  }

  private constructor(id: string, socket: WebSocket, name: string, startedAt: number) {
    this.#id = id;
    this.#socket = socket;
    this.#sentAt = startedAt;
    socket.binaryType = "arraybuffer";
    socket.accept();
    socket.addEventListener("message", ({ data }) => {
      for (const frame of decodeFrames<FromRelay>(data as ArrayBuffer)) this.#frames.push(frame);
      this.#wake?.();
    });
    for (const event of ["close", "error"] as const) socket.addEventListener(event, () => this.end(relayOffline(name)));
  }

  send(head: ToRelay, payload?: Uint8Array): void {
    if (head.type === "message") this.#sentAt = Date.now();
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(encodeFrame(this.#id, head, payload));
  }

  /** Throws what a direct call would: a `TypeError` if the endpoint was lost, or the reason for aborting. */
  async next(): Promise<Frame<FromRelay>> {
    while (this.#frames.length === 0 && !this.#ending) await new Promise<void>((resolve) => (this.#wake = resolve));
    const frame = this.#frames.shift();
    if (frame) this.arrivedAt = this.#sentAt + frame.head.elapsed;
    if (frame && frame.head.type !== "error") return frame;
    this.failure = frame?.head.type === "error" ? errorOf(frame.head) : this.#ending;
    this.end();
    throw this.failure;
  }

  /** Hanging up also stops the call at the relay. */
  end(reason: Error = new TypeError("The call has ended.")): void {
    this.#ending ??= reason;
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.close(1000);
    this.#wake?.();
  }
}

function errorOf({ message, refused }: { message: string; refused: boolean }): Error {
  return refused ? invalid("address_not_allowed", message) : new TypeError(message);
}
