const CHUNK_CHARACTERS = 64_000;

/** UTF-8 of the pieces, made only as fast as it is read. Small pieces are joined, as each chunk has a cost. */
export function textStream(pieces: AsyncIterable<string>): ReadableStream<Uint8Array> {
  const iterator = pieces[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(controller) {
      let text = "";
      let next = await iterator.next();
      for (; !next.done; next = await iterator.next()) {
        text += next.value;
        if (text.length >= CHUNK_CHARACTERS) break;
      }
      if (text) controller.enqueue(encoder.encode(text));
      if (next.done) controller.close();
    },
    async cancel() {
      await iterator.return?.();
    },
  });
}
