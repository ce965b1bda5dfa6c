import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface MockRequest {
  method: string;
  /** The path with its query, as sent. */
  url: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  body: string;
  // biome-ignore lint/suspicious/noExplicitAny: each test knows what it sent.
  json(): any;
}

/**
 * Return a `Response`, or any other value to send as JSON. Return nothing to write to `response` yourself:
 * a byte at a time, never, or by destroying it.
 */
export type MockHandler = (request: MockRequest, response: ServerResponse) => unknown;

export interface Mock {
  /** The origin, with no trailing slash. */
  url: string;
  requests: MockRequest[];
  close(): Promise<void>;
}

/** An HTTP server on a loopback port, by default a free one, that records what it is sent. */
export async function startMock(handler: MockHandler, port = 0): Promise<Mock> {
  const requests: MockRequest[] = [];
  const server = createServer({ keepAliveTimeout: 600_000 }, async (incoming, response) => {
    try {
      const { method = "GET", url = "/", headers } = incoming;
      const { pathname: path, searchParams: query } = new URL(`http://mock${url}`);
      const bytes = await buffer(incoming);
      const body = bytes.toString();
      const request = { method, url, path, query, headers, bytes, body, json: () => JSON.parse(body) };
      requests.push(request);
      const reply = await handler(request, response);
      if (reply === undefined || reply === response) return;
      await send(reply instanceof Response ? reply : Response.json(reply), response);
    } catch (error) {
      if (!response.headersSent) response.writeHead(500);
      response.end(`The mock failed: ${error}`);
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function send(reply: Response, response: ServerResponse): Promise<void> {
  response.writeHead(reply.status, [...reply.headers].flat());
  for await (const chunk of reply.body ?? []) response.write(chunk);
  response.end();
}
