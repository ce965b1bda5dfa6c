export interface ChunkReader {
  read(): Promise<ReadableStreamReadResult<Uint8Array>>;
  cancel(): Promise<unknown>;
}

/** The first chunks are read as they come, since the time of the first text is reported. */
const SINGLE_READS = 8;
const GATHERED_BYTES = 16_384;
/** Later ones are seen late by up to this share of the stream's age, within these bounds. Its end is seen at once. */
const LATENESS = 0.05;
const SHORTEST_PAUSE_MS = 15;
const LONGEST_PAUSE_MS = 100;

/**
 * Reads a body of the runtime's own in few pieces. Each read costs about 15 µs, and a model sends a chunk for each
 * token. A chunk that it returns is good only until the next read.
 */
export function gatheringReader(body: ReadableStream<Uint8Array>): ChunkReader {
  const startedAt = Date.now();
  const single = body.getReader();
  let reader: ChunkReader = single;
  let reads = 0;
  return {
    read() {
      if (reads++ === SINGLE_READS) {
        single.releaseLock();
        reader = gathered(body, startedAt);
      }
      return reader.read();
    },
    cancel: () => reader.cancel(),
  };
}

/**
 * `readAtLeast` gathers chunks natively, but gives up none of them while a stream stays open after its last event. So
 * it only pulls one branch ahead, through a pipe that takes each chunk at once, and the other branch gives what has come.
 */
function gathered(body: ReadableStream<Uint8Array>, startedAt: number): ChunkReader {
  const [first, second] = body.tee();
  const ahead = first.pipeThrough(new IdentityTransformStream()).getReader({ mode: "byob" });
  const behind = second.getReader({ mode: "byob" });
  let [scratch, buffer] = [new ArrayBuffer(GATHERED_BYTES), new ArrayBuffer(GATHERED_BYTES)];
  let isPulling = false;
  let hasEnded = false;
  let wake = (): void => {};

  async function pull(): Promise<void> {
    isPulling = true;
    // A failure reaches the other branch too, after all that came before it.
    const { value } = await ahead.readAtLeast(GATHERED_BYTES, new Uint8Array(scratch)).catch(() => ({ value: null }));
    if (value?.length) scratch = value.buffer as ArrayBuffer;
    else hasEnded = true;
    isPulling = false;
    wake();
  }

  return {
    async read() {
      if (!hasEnded) {
        if (!isPulling) void pull();
        const pauseMs = Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, (Date.now() - startedAt) * LATENESS));
        const timer = setTimeout(() => wake(), pauseMs);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(timer);
      }
      const next = await behind.read(new Uint8Array(buffer));
      if (next.value) buffer = next.value.buffer as ArrayBuffer;
      return next;
    },
    cancel: () => Promise.allSettled([ahead.cancel(), behind.cancel()]),
  };
}
