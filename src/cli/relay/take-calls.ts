import type { WebSocket } from "ws";
import {
  decodeFrames,
  encodeFrame,
  type Frame,
  PING,
  PING_MS,
  SILENCE_MS,
  type ToRelay,
} from "../../core/relay/frames.ts";
import { OutgoingCall } from "./outgoing-call.ts";

const BATCH_MS = 4;
const BATCH_BYTES = 256_000;

/** Makes the calls that come over one connection, and gives the code with which it closes. */
export function takeCalls(socket: WebSocket, allow: string[], onRefusal: (message: string) => void): Promise<number> {
  const calls = new Map<string, OutgoingCall>();
  const silence = setTimeout(() => socket.terminate(), SILENCE_MS);
  const pings = setInterval(() => socket.send(PING), PING_MS);
  const send = batching((message) => {
    // While large replies queue, so do the pings behind them, and a finished write is the sign of life.
    const isQueued = socket.bufferedAmount > 0;
    socket.send(message, (error) => isQueued && !error && silence.refresh());
  });

  function callOf(id: string): OutgoingCall {
    const call =
      calls.get(id) ??
      new OutgoingCall((head, isLast, payload) => {
        if (isLast) calls.delete(id);
        if (head.type === "error" && head.refused) onRefusal(head.message);
        send(encodeFrame(id, head, payload));
      });
    calls.set(id, call);
    return call;
  }

  function take({ call: id, head, payload }: Frame<ToRelay>): void {
    if (head.type === "body" || head.type === "request") callOf(id).addToBody(payload);
    if (head.type === "request") callOf(id).start(head, allow);
    if (head.type === "message") calls.get(id)?.sendMessage(payload, head.text);
    if (head.type !== "close") return;
    calls.get(id)?.stop(head.code, head.reason);
    calls.delete(id);
  }

  socket.binaryType = "arraybuffer";
  socket.on("message", (message, isBinary) => {
    silence.refresh();
    if (isBinary) for (const frame of decodeFrames<ToRelay>(message as ArrayBuffer)) take(frame);
  });
  return new Promise((resolve) =>
    socket.on("close", (code) => {
      clearTimeout(silence);
      clearInterval(pings);
      for (const call of calls.values()) call.stop(1001);
      resolve(code);
    }),
  );
}

/** The server takes one message at a time, so frames that come together share one. Each keeps its own time. */
function batching(send: (message: Uint8Array) => void): (frame: Uint8Array) => void {
  const waiting: Uint8Array[] = [];
  let bytes = 0;
  function flush(): void {
    bytes = 0;
    if (waiting.length > 0) send(Buffer.concat(waiting.splice(0)));
  }
  return (frame) => {
    if (waiting.push(frame) === 1) setTimeout(flush, BATCH_MS);
    bytes += frame.length;
    if (bytes >= BATCH_BYTES) flush();
  };
}
