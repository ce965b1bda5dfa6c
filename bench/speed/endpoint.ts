import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface Behaviour {
  /** How long the call with this number, counted from 0, takes. */
  delayMs?: (call: number) => number;
  /** A token bucket that holds one second's calls. The rest get 429 and `Retry-After: 1`. */
  callsPerSecond?: number;
  /** An HTTP status for the call with this number, that long after the first, in place of an answer. */
  refusal?: (call: number, sinceMs: number) => number | null;
  /** Answers as OpenAI streams, with this many tokens, each in a write of its own. They are spread over `overMs`. */
  stream?: { tokens: number; overMs?: number };
  /** In place of a short sentence. */
  answer?: string;
}

export interface Traffic {
  calls: number;
  refused: number;
  mostOpen: number;
  /** From the first call to the last answer. */
  spanMs: number;
  /** Calls open on average, from the first call until the last one began. */
  meanOpen: number;
}

export interface Endpoint {
  url: string;
  traffic(): Traffic;
  close(): void;
}

/** Stands in for an AI system on loopback. Every answer contains `42`. */
export async function startEndpoint(behaviour: Behaviour = {}): Promise<Endpoint> {
  const { delayMs, callsPerSecond, refusal, stream } = behaviour;
  const events = stream && streamEvents(stream.tokens);
  const traffic: Traffic = { calls: 0, refused: 0, mostOpen: 0, spanMs: 0, meanOpen: 0 };
  const admits = callsPerSecond ? tokenBucket(callsPerSecond) : () => true;
  const load = { open: 0, since: 0, openMs: 0 };
  let firstAt = 0;

  function changeOpen(by: number): void {
    const now = performance.now();
    load.openMs += load.open * (now - load.since);
    Object.assign(load, { open: load.open + by, since: now });
    traffic.mostOpen = Math.max(traffic.mostOpen, load.open);
    if (by > 0) traffic.meanOpen = load.openMs / (now - firstAt || 1);
    else traffic.spanMs = now - firstAt;
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { input } = (await json(request)) as { input: string };
    const call = traffic.calls++;
    firstAt ||= performance.now();
    response.setHeader("content-type", "application/json");
    const status = admits() ? refusal?.(call, performance.now() - firstAt) : 429;
    if (status) {
      traffic.refused += 1;
      response.writeHead(status, status === 429 ? { "retry-after": "1" } : {}).end('{"error":"Too many calls."}');
      return;
    }
    changeOpen(1);
    if (delayMs) await sleep(delayMs(call), null, { ref: false });
    if (events) await writeEvents(response.setHeader("content-type", "text/event-stream"), events, stream.overMs);
    changeOpen(-1);
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
    response.end(
      events ? "data: [DONE]\n\n" : JSON.stringify({ answer: behaviour.answer ?? `For ${input} we make it 42`, usage }),
    );
  }

  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 2_048 }), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/chat`,
    traffic: () => ({ ...traffic }),
    close: () => server.close().closeAllConnections(),
  };
}

function streamEvents(tokens: number): string[] {
  const shared = {
    id: "chatcmpl-B9MHDbslfkBeAs8l4bebGdFOJ6PeG",
    object: "chat.completion.chunk",
    created: 1_800_000_000,
    model: "a-model-2026-08-06",
    system_fingerprint: "fp_5050236cbd",
  };
  return Array.from({ length: tokens }, (_, index) => {
    // Words that do not repeat, so that the store gains nothing that it would not on real text.
    const content = index === 0 ? "42" : ` ${(Math.imul(index, 0x9e3779b1) >>> 12).toString(36)}`;
    const choices = [{ index: 0, delta: { content }, finish_reason: index === tokens - 1 ? "stop" : null }];
    return `data: ${JSON.stringify({ ...shared, choices })}\n\n`;
  });
}

async function writeEvents(response: ServerResponse, events: string[], overMs = 0): Promise<void> {
  const began = performance.now();
  for (const [index, event] of events.entries()) {
    if (performance.now() - began < (overMs * index) / events.length) await sleep(10);
    response.write(event);
  }
}

function tokenBucket(perSecond: number): () => boolean {
  let tokens = perSecond;
  let filledAt = performance.now();
  return () => {
    const now = performance.now();
    tokens = Math.min(perSecond, tokens + ((now - filledAt) / 1000) * perSecond);
    filledAt = now;
    if (tokens < 1) return false;
    tokens -= 1;
    return true;
  };
}
