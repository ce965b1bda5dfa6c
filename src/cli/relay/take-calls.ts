import type { WebSocket } from "ws";
import { decodeFrame, encodeFrame, PING, PING_MS, SILENCE_MS, type ToRelay } from "../../core/relay/frames.ts";
import { OutgoingCall } from "./outgoing-call.ts";

/** Makes the calls that come over one connection, and gives the code with which it closes. */
export function takeCalls(socket: WebSocket, allow: string[], onRefusal: (message: string) => void): Promise<number> {
  const calls = new Map<string, OutgoingCall>();
  const silence = setTimeout(() => socket.terminate(), SILENCE_MS);
  const pings = setInterval(() => socket.send(PING), PING_MS);

  function callOf(id: string): OutgoingCall {
    const call =
      calls.get(id) ??
      new OutgoingCall((head, isLast, payload) => {
        if (isLast) calls.delete(id);
        if (head.type === "error" && head.refused) onRefusal(head.message);
        // While large replies queue, so do the pings behind them, and a finished write is the sign of life.
        const isQueued = socket.bufferedAmount > 0;
        socket.send(encodeFrame(id, head, payload), (error) => isQueued && !error && silence.refresh());
      });
    calls.set(id, call);
    return call;
  }

  socket.binaryType = "arraybuffer";
  socket.on("message", (message, isBinary) => {
    silence.refresh();
    if (!isBinary) return;
    const { call: id, head, payload } = decodeFrame<ToRelay>(message as ArrayBuffer);
    if (head.type === "body" || head.type === "request") callOf(id).addToBody(payload);
    if (head.type === "request") callOf(id).start(head, allow);
    if (head.type === "message") calls.get(id)?.sendMessage(payload, head.text);
    if (head.type !== "close") return;
    calls.get(id)?.stop(head.code, head.reason);
    calls.delete(id);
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
