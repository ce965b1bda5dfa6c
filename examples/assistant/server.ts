import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { createRoutes } from "./routes.ts";
import { type Collector, createTracer } from "./tracing.ts";

export const ASSISTANT_PORT = 8788;

export interface Assistant {
  /** The release that has regressed answers under `${url}/next`. */
  url: string;
  close(): Promise<void>;
}

/** Serves more on the same server, and passes what it does not know to `others`. */
export type Extension = (server: Server, url: string, others: RequestListener) => RequestListener;

interface AssistantOptions {
  /** 0 takes any free one. */
  port?: number;
  extend?: Extension;
  /** Where to send a trace of each `POST /chat`. */
  collector?: Collector | null;
}

/** Serves the demo assistant on 127.0.0.1. */
export async function startAssistant({
  port = ASSISTANT_PORT,
  extend,
  collector,
}: AssistantOptions = {}): Promise<Assistant> {
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const routes = listenerOf(createRoutes(collector ? createTracer(collector) : undefined));
  server.on("request", extend?.(server, url, routes) ?? routes);
  return {
    url,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

export function listenerOf(answer: (request: Request) => Promise<Response>): RequestListener {
  return async (incoming, outgoing) => {
    try {
      const response = await answer(toRequest(incoming));
      outgoing.writeHead(response.status, Object.fromEntries(response.headers));
      await pipeline(response.body ?? [], outgoing);
    } catch {
      // The caller hung up, or did not speak HTTP that makes a request.
      outgoing.destroy();
    }
  };
}

function toRequest(incoming: IncomingMessage): Request {
  const { method, url, headers } = incoming;
  const init = { method, headers, body: method === "POST" ? incoming : null, duplex: "half" };
  return new Request(`http://127.0.0.1${url}`, init as unknown as RequestInit);
}
