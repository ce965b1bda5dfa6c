import { type AppError, invalid, messageOf, tooLarge } from "../../core/errors.ts";
import { assertShallow } from "../../core/json.ts";
import { formatMegabytes } from "../../core/limits.ts";

function bodyTooLarge(maxBytes: number): AppError {
  return tooLarge("body_too_large", `The request body is over the limit of ${formatMegabytes(maxBytes)}.`);
}

export function assertDeclaredWithin(request: Request, maxBytes: number): void {
  if (Number(request.headers.get("content-length")) > maxBytes) throw bodyTooLarge(maxBytes);
}

/** The body's bytes, refused at once if declared too long and as soon as they prove to be. */
export async function* boundedBody(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  assertDeclaredWithin(request, maxBytes);
  let received = 0;
  for await (const chunk of request.body ?? []) {
    received += chunk.byteLength;
    if (received > maxBytes) throw bodyTooLarge(maxBytes);
    yield chunk;
  }
}

export async function readBytes(request: Request, maxBytes: number): Promise<Uint8Array> {
  // The runtime holds a body to its declared length, and reads it whole far faster than 4 kB at a time.
  if (request.headers.has("content-length")) {
    assertDeclaredWithin(request, maxBytes);
    return new Uint8Array(await request.arrayBuffer());
  }
  const chunks: Uint8Array[] = [];
  for await (const chunk of boundedBody(request, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  return parseJsonBody(new TextDecoder().decode(await readBytes(request, maxBytes)));
}

/** An empty body reads as `{}`, so that a route whose fields are all optional needs none. */
export function parseJsonBody(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text || "{}");
  } catch (error) {
    throw invalid("invalid_json", `The request body is not valid JSON: ${messageOf(error)}`);
  }
  assertShallow(value, "The request body");
  return value;
}
