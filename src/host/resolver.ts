import dns from "node:dns/promises";
import type { IncomingMessage, ServerResponse } from "node:http";

/** Lets the Worker see a name as this machine does, hosts file included, so that a refusal can name the address. */
export const resolver = {
  type: "node-handler",
  async handler(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const name = new URL(request.url ?? "", "http://resolver").searchParams.get("name") ?? "";
    const found = await dns.lookup(name, { all: true }).catch(() => []);
    response.end(JSON.stringify(found.map(({ address }) => address)));
  },
} as const;
