import { inflateRawSync, inflateSync, zstdDecompressSync } from "node:zlib";
import { LIMITS } from "../../core/limits.ts";

const BOUNDED = { maxOutputLength: LIMITS.responseBytes + 1 };

/** The runtime itself decodes gzip and br. Servers send deflate with or without zlib's header, whose low bits are 8. */
const DECODERS: Record<string, (bytes: Uint8Array) => Uint8Array> = {
  deflate: (bytes) => (((bytes[0] ?? 0) & 0x0f) === 8 ? inflateSync : inflateRawSync)(bytes, BOUNDED),
  zstd: (bytes) => zstdDecompressSync(bytes, BOUNDED),
};

export function codingOf(headers: Headers): string {
  return headers.get("content-encoding")?.trim().toLowerCase() ?? "";
}

/** The body with its content coding undone. One that is too large comes out just over the limit, to be refused. */
export function decodedBody(body: ReadableStream<Uint8Array>, headers: Headers): ReadableStream<Uint8Array> {
  const coding = codingOf(headers);
  const decode = Object.hasOwn(DECODERS, coding) ? DECODERS[coding] : undefined;
  if (!decode) return body;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const decoder = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      chunks.push(chunk);
      size += chunk.byteLength;
      if (size > LIMITS.responseBytes) controller.enqueue(Buffer.concat(chunks));
    },
    flush(controller) {
      const bytes = Buffer.concat(chunks);
      try {
        controller.enqueue(decode(bytes));
      } catch (error) {
        // Bytes that are not in their coding fail as text, with a message that names it.
        controller.enqueue(error instanceof RangeError ? new Uint8Array(BOUNDED.maxOutputLength) : bytes);
      }
    },
  });
  return body.pipeThrough(decoder);
}
