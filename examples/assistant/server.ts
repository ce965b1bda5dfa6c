import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { createRoutes } from "./routes.ts";

export const ASSISTANT_PORT = 8788;

export interface Assistant {
  /** The release that has regressed answers under `${url}/next`. */
  url: string;
  close(): Promise<void>;
}

/** Serves the demo assistant on 127.0.0.1. Port 0 takes any free one. */
export async function startAssistant({ port = ASSISTANT_PORT }: { port?: number } = {}): Promise<Assistant> {
  const answer = createRoutes();
  const server = createServer(async (incoming, outgoing) => {
    try {
      const response = await answer(toRequest(incoming));
      outgoing.writeHead(response.status, Object.fromEntries(response.headers));
      await pipeline(response.body ?? [], outgoing);
    } catch {
      // The caller hung up, or did not speak HTTP that makes a request.
      outgoing.destroy();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function toRequest(incoming: IncomingMessage): Request {
  const { method, url, headers } = incoming;
  const init = { method, headers, body: method === "POST" ? incoming : null, duplex: "half" };
  return new Request(`http://127.0.0.1${url}`, init as unknown as RequestInit);
}
