const CHUNK_CHARACTERS = 64_000;

/** UTF-8 of the pieces. Small ones are joined, as each chunk has a cost. */
export async function* textChunks(pieces: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    if (text.length < CHUNK_CHARACTERS) continue;
    yield encoder.encode(text);
    text = "";
  }
  if (text) yield encoder.encode(text);
}

/** Made only as fast as it is read. */
export function textStream(pieces: AsyncIterable<string>): ReadableStream<Uint8Array> {
  const chunks = textChunks(pieces);
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      await chunks.return(undefined);
    },
  });
}
