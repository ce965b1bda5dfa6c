import { type AppError, tooLarge } from "../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";
import { bodyDecoder } from "./body-decoder.ts";
import { decodedBody } from "./content-coding.ts";
import { type ChunkReader, gatheringReader } from "./gathering-reader.ts";

export interface Reply {
  status: number;
  headers: Headers;
  body: string;
  /** When each length of the body was reached, in milliseconds from the start of the call. */
  arrivals: [length: number, elapsed: number][];
}

const QUIET_MS = 150;

export interface Receiving {
  /** Milliseconds from the start of the call to the arrival of what was last read. */
  elapsed(): number;
  /** May hold the reading back until that many more bytes fit in memory. */
  makeRoom(bytes: number): Promise<void> | undefined;
  /** The body is the runtime's own, and not a stream made in script. */
  isNative: boolean;
  /** For a stream: whether this much of it is all of it. */
  hasEnded?(body: string): boolean;
}

/** Fills in `reply` as the body comes, and returns its latency. Throws if it is too large, or not text. */
export async function receiveBody(
  response: Response,
  reply: Reply,
  { elapsed, makeRoom, isNative, hasEnded }: Receiving,
): Promise<number> {
  const declared = Number(response.headers.get("content-length") ?? Number.NaN);
  if (declared > LIMITS.responseBytes) throw responseTooLarge();
  const decode = bodyDecoder(response);
  const isCoded = response.headers.has("content-encoding");
  if ((declared >= 0 && !hasEnded && !isCoded) || !response.body) {
    await makeRoom(declared || 0);
    const bytes = await response.bytes();
    const latencyMs = elapsed();
    reply.body = decode(bytes, { stream: false });
    return latencyMs;
  }

  const body = decodedBody(response.body, response.headers);
  const reader: ChunkReader = isNative && body === response.body ? gatheringReader(body) : body.getReader();
  let endedAt: number | null = null;
  // Some servers leave the connection open after the end marker.
  const stopWatching =
    hasEnded &&
    whenQuiet(reply, () => {
      if (!hasEnded(reply.body)) return;
      endedAt = reply.arrivals.at(-1)?.[1] ?? 0;
      reader.cancel().catch(() => {});
    });
  try {
    let received = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      received += next.value.byteLength;
      if (received > LIMITS.responseBytes) throw responseTooLarge();
      const piece = decode(next.value, { stream: true });
      reply.body += piece;
      if (!isKeepAlive(piece)) noteArrival(reply, elapsed());
      await makeRoom(next.value.byteLength);
    }
  } catch (error) {
    // A stream that breaks after its end marker has lost nothing.
    if (endedAt === null && !hasEnded?.(reply.body)) throw error;
  } finally {
    stopWatching?.();
  }
  reply.body += decode(undefined, { stream: false });
  return endedAt ?? elapsed();
}

/** Comments and pings go on after a stream's end, and would keep it from ever looking quiet. */
function isKeepAlive(piece: string): boolean {
  return piece.length < 500 && /^(?:(?::[^\r\n"]*|event: ?(?:ping|heartbeat)\r?\n(?:data:.*)?)[\r\n]+)+$/.test(piece);
}

function noteArrival({ arrivals, body }: Reply, elapsed: number): void {
  if (arrivals.at(-1)?.[1] === elapsed) arrivals.pop();
  arrivals.push([body.length, elapsed]);
}

/** Looking for the end means parsing the whole stream, so it is done once in each pause rather than for each chunk. */
function whenQuiet(reply: Reply, check: () => void): () => void {
  let seen = 0;
  let checked = 0;
  const timer = setInterval(() => {
    const [length = 0] = reply.arrivals.at(-1) ?? [];
    if (length === seen && length !== checked) {
      checked = length;
      check();
    }
    seen = length;
  }, QUIET_MS);
  return () => clearInterval(timer);
}

function responseTooLarge(): AppError {
  return tooLarge("response_too_large", `The response is over the limit of ${formatMegabytes(LIMITS.responseBytes)}.`);
}
