import type { LiveMessage, Run } from "../../../core/contracts/run.ts";

const BROADCAST_INTERVAL_MS = 250;

/** Whoever follows a run: over a WebSocket, or with a request that waits for the run to stop. */
export class Watchers {
  readonly #ctx: DurableObjectState;
  readonly #view: () => Run | null;
  readonly #waiting = new Set<() => void>();
  #broadcastDue = false;

  constructor(ctx: DurableObjectState, view: () => Run | null) {
    this.#ctx = ctx;
    this.#view = view;
    // Lets a client test its connection without waking the object.
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  accept(): Response {
    const { 0: client, 1: server } = new WebSocketPair();
    this.#ctx.acceptWebSocket(server);
    this.#send([server]);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** Ends with the next `stopped`, or when the time is up. */
  wait(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(finish);
        resolve();
      };
      const timer = setTimeout(finish, milliseconds);
      this.#waiting.add(finish);
    });
  }

  changed(): void {
    if (this.#broadcastDue || this.#ctx.getWebSockets().length === 0) return;
    this.#broadcastDue = true;
    setTimeout(() => {
      this.#broadcastDue = false;
      this.#send(this.#ctx.getWebSockets());
    }, BROADCAST_INTERVAL_MS);
  }

  stopped(): void {
    for (const finish of this.#waiting) finish();
    this.changed();
  }

  close(): void {
    for (const socket of this.#ctx.getWebSockets()) socket.close(1000, "The run was deleted.");
    this.stopped();
  }

  #send(sockets: WebSocket[]): void {
    const run = this.#view();
    const message = run && JSON.stringify({ type: "run", run } satisfies LiveMessage);
    for (const socket of sockets) if (message && socket.readyState === WebSocket.OPEN) socket.send(message);
  }
}
