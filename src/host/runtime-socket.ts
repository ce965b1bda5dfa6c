import { Socket } from "node:net";

type Done = (error?: Error | null) => void;

/**
 * A connection to workerd, which hangs up after refusing a body that it has not read. Node drops a socket at the first
 * failed write, and the unread refusal with it. This one goes on reading, and so still learns of a real failure.
 */
export class RuntimeSocket extends Socket {
  override _write(chunk: unknown, encoding: BufferEncoding, done: Done): void {
    super._write(chunk, encoding, () => done());
  }

  override _writev(chunks: { chunk: unknown; encoding: BufferEncoding }[], done: Done): void {
    super._writev?.(chunks, () => done());
  }
}
