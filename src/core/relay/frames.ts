export type HeaderList = [name: string, value: string][];

/** Either way: a message or the end of a WebSocket. To the relay, `close` also stops an HTTP call. */
type SocketHead = { type: "message"; text: boolean } | { type: "close"; code?: number; reason?: string };

/** A request's frame holds the end of its body, and follows any `body` frames. */
export type ToRelay =
  { type: "body" } | { type: "request"; method: string; url: string; headers: HeaderList } | SocketHead;

export type RelayEvent =
  | { type: "response"; status: number; headers: HeaderList }
  | { type: "data" }
  | { type: "end" }
  /** `refused`: the relay may not call that address. */
  | { type: "error"; message: string; refused: boolean }
  | SocketHead;

/** `elapsed` is in milliseconds since the relay sent the request or, on a WebSocket, its last message. */
export type FromRelay = RelayEvent & { elapsed: number };

/** A part of one call, on a socket that carries many at once. */
export interface Frame<Head> {
  call: string;
  head: Head;
  payload: Uint8Array;
  /** All of it, to pass on. */
  bytes: Uint8Array;
}

export const PING = "ping";
export const PONG = "pong";
export const PING_MS = 2_000;
/** A connection that is cut without notice is known by this much silence. */
export const SILENCE_MS = 10_000;
/** A relay shows its key again this often, so that revoking the key ends its connection. */
export const RENEW_MS = 60_000;
export const CLOSED_AS_DELETED = 4000;

/** The lengths of the head and of the payload. */
const PREFIX_BYTES = 8;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export function encodeFrame(
  call: string,
  head: ToRelay | FromRelay,
  payload: Uint8Array = new Uint8Array(),
): Uint8Array {
  const json = encoder.encode(JSON.stringify([call, head]));
  const bytes = new Uint8Array(PREFIX_BYTES + json.length + payload.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, json.length);
  view.setUint32(4, payload.length);
  bytes.set(json, PREFIX_BYTES);
  bytes.set(payload, PREFIX_BYTES + json.length);
  return bytes;
}

/** A message holds one frame, or several in a row. */
export function decodeFrames<Head extends ToRelay | FromRelay>(message: ArrayBuffer): Frame<Head>[] {
  const view = new DataView(message);
  const frames: Frame<Head>[] = [];
  for (let at = 0; at < message.byteLength; ) {
    const headEnd = PREFIX_BYTES + view.getUint32(at);
    const bytes = new Uint8Array(message, at, headEnd + view.getUint32(at + 4));
    const [call, head] = JSON.parse(decoder.decode(bytes.subarray(PREFIX_BYTES, headEnd)));
    frames.push({ call, head, payload: bytes.subarray(headEnd), bytes });
    at += bytes.length;
  }
  return frames;
}

/** The codes that only report how a connection ended may not be sent on another. */
export function sendableCloseCode(code = 1000): number {
  if (code === 1005) return 1000;
  const isSendable = (code >= 1000 && code <= 1014 && code !== 1004 && code !== 1006) || (code >= 3000 && code < 5000);
  return isSendable ? code : 1011;
}
