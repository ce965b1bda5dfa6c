import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";

export interface Oversized {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** Repeated to make up the body. Left out, nothing follows the headers. */
  filler?: string;
  bytes: number;
  /** Whether `Content-Length` gives the size away. */
  isDeclared: boolean;
}

/** Sends a large body only for as long as the server has not answered. */
export function sendOversized(plan: Oversized): Promise<{ status: number; text: string }> {
  const { method, url, filler, bytes, isDeclared } = plan;
  const size = isDeclared ? { "content-length": String(bytes) } : { "transfer-encoding": "chunked" };
  const chunk = Buffer.from(filler?.repeat(Math.ceil(65_536 / filler.length)) ?? "");
  return new Promise((resolve, reject) => {
    const request = httpRequest(url, {
      method,
      agent: false,
      headers: { ...plan.headers, ...size, connection: "keep-alive" },
    });
    let left = bytes;
    function write(): void {
      while (filler && left > 0) {
        const part = chunk.subarray(0, left);
        left -= part.length;
        const hasRoom = request.write(part);
        if (left === 0) request.end();
        if (!hasRoom) return;
      }
    }
    request.on("drain", write).on("error", reject);
    request.on("response", async (reply) => {
      left = 0;
      resolve({ status: reply.statusCode ?? 0, text: await text(reply) });
      request.destroy();
    });
    request.flushHeaders();
    write();
  });
}
