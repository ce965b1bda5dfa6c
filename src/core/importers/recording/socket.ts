import type { CapturedRequest } from "../captured.ts";

const OF_THE_HANDSHAKE = /^sec-websocket-(?:key|version|extensions)$/i;
const KEEP_ALIVE = /^\W*(?:(?:type|event|action)\W+)?(?:ping|pong|heartbeat|typing)\b/i;
const HAS_WORDS = /\p{L}[,.]? \p{L}|[?？]/u;

/** The handshake as a `websocket` connector, whose body is the first frame that says something. */
export function withFrames(handshake: CapturedRequest, sent: string[]): CapturedRequest {
  const { headers, warnings, url } = handshake;
  const frames = sent.filter((frame) => !KEEP_ALIVE.test(frame));
  const worded = frames.findIndex((frame) => HAS_WORDS.test(frame.replace(/"Bearer /gi, "")));
  const before = frames.slice(0, worded < 0 ? -1 : worded);
  const body = frames[before.length];
  if (body === undefined) warnings.push("The file has no frame that was sent on this socket. Write one as the body.");
  if (before.length > 1) warnings.push("Of the frames that were sent before the question, only the first is kept.");
  if (/[?&]EIO=/.test(url)) warnings.push("This is Socket.IO, whose own framing a connector does not read.");
  return {
    ...handshake,
    method: "POST",
    headers: headers.filter(({ name }) => !OF_THE_HANDSHAKE.test(name)),
    body,
    settings: before[0] ? { websocket: { opening: before[0] } } : {},
  };
}
