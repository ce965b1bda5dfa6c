import { setTimeout as sleep } from "node:timers/promises";
import { requestsOf, SPANS_IN_A_REQUEST } from "./spans.ts";

export interface Receiver {
  url: string;
  headers: Record<string, string>;
}

const SENDERS = 4;

/** Sends as exporters do, again after a 429 or 503, and at most `perSecond` spans a second. Returns the bytes sent. */
export async function sendSpans({ url, headers }: Receiver, spans: number, perSecond = Infinity): Promise<number> {
  const requests = requestsOf(spans);
  const began = performance.now();
  let [sent, bytes] = [0, 0];

  async function post(body: Uint8Array<ArrayBuffer>): Promise<void> {
    const reply = await fetch(url, {
      method: "POST",
      headers: { ...headers, "content-type": "application/x-protobuf" },
      body,
    });
    const text = await reply.text();
    if (reply.status === 429 || reply.status === 503) return sleep(500).then(() => post(body));
    if (!reply.ok || text !== "") throw new Error(`Spans were refused: HTTP ${reply.status} ${text}`);
  }

  async function sender(): Promise<void> {
    for (const body of requests) {
      const early = began + (1000 * sent) / perSecond - performance.now();
      sent += SPANS_IN_A_REQUEST;
      bytes += body.length;
      if (early > 0) await sleep(early);
      await post(body);
    }
  }

  await Promise.all(Array.from({ length: SENDERS }, sender));
  return bytes;
}
