import type { DocumentRef } from "../../../core/contracts/case.ts";
import { type AppError, invalid } from "../../../core/errors.ts";
import type { FormPart } from "../../../core/request/render.ts";
import { documentKey } from "../../../platform/documents.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";

export interface Multipart {
  contentType: string;
  stream(): ReadableStream;
}

type Piece = Uint8Array | { key: string; byteLength: number };

/** `FormData` would hold every document in memory; this holds one chunk. Throws `document_missing`. */
export async function multipartBody(env: Env, scope: Scope, parts: FormPart[]): Promise<Multipart> {
  const boundary = `plumbline-${crypto.randomUUID()}`;
  const encoder = new TextEncoder();
  const pieces: Piece[] = [];
  for (const part of parts) {
    const opening = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(part.name)}`;
    if ("value" in part) {
      pieces.push(encoder.encode(`${opening}\r\n\r\n${part.value}\r\n`));
      continue;
    }
    const { name, content_type } = part.document;
    const key = documentKey(scope, part.document.id);
    const stored = key && (await env.FILES.head(key));
    if (!key || !stored) throw missing(part.document);
    const type = /^[ -~]+$/.test(content_type) ? content_type : "application/octet-stream";
    const head = encoder.encode(`${opening}; filename=${quoted(name)}\r\nContent-Type: ${type}\r\n\r\n`);
    pieces.push(head, { key, byteLength: stored.size }, encoder.encode("\r\n"));
  }
  pieces.push(encoder.encode(`--${boundary}--\r\n`));

  return { contentType: `multipart/form-data; boundary=${boundary}`, stream: () => streamOf(env, pieces) };
}

function streamOf(env: Env, pieces: Piece[]): ReadableStream {
  // Many servers refuse an upload that does not declare its length.
  const { readable, writable } = new FixedLengthStream(pieces.reduce((sum, piece) => sum + piece.byteLength, 0));
  // A failure here breaks the stream, which the call reports.
  writePieces(env, pieces, writable).catch(() => {});
  return readable;
}

async function writePieces(env: Env, pieces: Piece[], writable: WritableStream): Promise<void> {
  try {
    for (const piece of pieces) {
      const source = piece instanceof Uint8Array ? new Response(piece) : await env.FILES.get(piece.key);
      // The runtime moves the bytes itself. Script would get them 4 kB at a time.
      await source?.body?.pipeTo(writable, { preventClose: true });
    }
    await writable.close();
  } catch (error) {
    await writable.abort(error);
  }
}

/** As browsers write a field's or a file's name. */
function quoted(name: string): string {
  return `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
}

function missing({ name }: DocumentRef): AppError {
  return invalid(
    "document_missing",
    `The document "${name.slice(0, 200)}" is not stored in this project. Upload it again.`,
  );
}
