import { once } from "node:events";
import {
  type ClientRequest,
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type ServerResponse,
  request as sendRequest,
} from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { API_PREFIX, AUTH_PREFIX } from "../core/contracts/route.ts";
import { conflict, invalid, messageOf } from "../core/errors.ts";
import type { Disk } from "./disk.ts";
import { RuntimeSocket } from "./runtime-socket.ts";

export interface FrontDoorOptions {
  host: string;
  port: number;
  /** Believe `X-Forwarded-For` and `X-Forwarded-Proto`, as set by one reverse proxy. */
  trustProxy: boolean;
  disk: Disk;
  /** Where workerd listens, once it does. */
  runtimeUrl(): Promise<URL>;
}

export interface FrontDoor {
  /** An address at which this machine reaches the server. */
  url: string;
  /** Stops listening, and cuts whatever is still open after `graceMs`. */
  close(graceMs: number): Promise<void>;
}

/** Miniflare obeys `MF-*`, and the Worker believes `CF-*`, so neither may come from a client. */
const UNTRUSTED_HEADER = /^(mf-|cf-|x-forwarded-|x-real-ip$|forwarded$|expect$|keep-alive$|connection$|upgrade$)/;
const PLAIN_HOST = /^[\w.:[\]-]+$/;

/** Listens for the world and passes on only what Cloudflare's edge would, so that Miniflare itself is out of reach. */
export async function openFrontDoor(options: FrontDoorOptions): Promise<FrontDoor> {
  const sockets = new Set<Duplex>();
  const server = createServer({ keepAliveTimeout: 75_000, requestTimeout: 1_800_000 }, (request, response) => {
    relay(request, response, options).catch(() => refuse(response, 503));
  });
  server.on("upgrade", (request, socket, head) => {
    sockets.add(socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket)));
    relayWebSocket(request, socket, head, options).catch(() => socket.destroy());
  });
  await once(server.listen(options.port, options.host), "listening").catch((error) => {
    throw listenError(error, options);
  });
  const { address, port } = server.address() as AddressInfo;
  const host = address === "0.0.0.0" || address === "::" ? "127.0.0.1" : address;
  return {
    url: `http://${isIP(host) === 6 ? `[${host}]` : host}:${port}`,
    async close(graceMs) {
      const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(deadline);
    },
  };
}

async function relay(request: IncomingMessage, response: ServerResponse, options: FrontDoorOptions): Promise<void> {
  if (needsRoom(request) && options.disk.isFull()) return refuse(response, 507);
  const upstream = await forward(request, options, { connection: "keep-alive" });
  if (!upstream) return refuse(response, 404);
  upstream.on("response", (reply) => {
    if ((reply.statusCode ?? 0) >= 500 && options.disk.isFull()) return refuse(response, 507);
    const { connection: _, ...headers } = reply.headers;
    response.writeHead(reply.statusCode ?? 502, headers);
    pipeline(reply, response, () => {});
  });
  upstream.on("error", () => response.headersSent || refuse(response, 503));
  response.on("close", () => {
    // The Worker may refuse a body unread. Many clients see that answer only once they have sent the rest.
    request.unpipe(upstream).resume();
    // Destroying a request that has ended would leave its connection open, for workerd to close seconds later.
    upstream.destroy().socket?.destroy();
  });
  // Else they wait for the body's first byte, and so does the refusal of one that is declared too long.
  if (request.headers["content-length"]) upstream.flushHeaders();
  request.pipe(upstream);
}

/** On a full disk one can still sign in, read, cancel and delete. Health fails, so that someone is told. */
function needsRoom({ method, url = "" }: IncomingMessage): boolean {
  if (method === "GET" || method === "HEAD") return url.startsWith(`${API_PREFIX}/health`);
  return method !== "DELETE" && !url.startsWith(AUTH_PREFIX) && !url.endsWith("/cancel");
}

async function relayWebSocket(
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
  options: FrontDoorOptions,
): Promise<void> {
  const isWebSocket = request.headers.upgrade?.toLowerCase() === "websocket";
  const upstream = await forward(request, options, isWebSocket ? { connection: "upgrade", upgrade: "websocket" } : {});
  if (!upstream) return void socket.end("HTTP/1.1 404 Not Found\r\nconnection: close\r\n\r\n");
  upstream.on("upgrade", (reply, runtime, runtimeHead) => {
    socket.write(Buffer.concat([Buffer.from(headOf(reply, reply.headers)), runtimeHead]));
    runtime.write(head);
    pipeline(socket, runtime, socket, () => runtime.destroy());
  });
  upstream.on("response", (reply) => {
    const { "transfer-encoding": _, ...headers } = reply.headers;
    socket.write(headOf(reply, { ...headers, connection: "close" }));
    pipeline(reply, socket, () => socket.destroy());
  });
  upstream.on("error", () => socket.destroy()).end();
}

/** Null for a request that is not the Worker's. */
async function forward(
  request: IncomingMessage,
  options: FrontDoorOptions,
  extraHeaders: OutgoingHttpHeaders,
): Promise<ClientRequest | null> {
  const { url = "", headers } = request;
  const target =
    url.startsWith("/") && PLAIN_HOST.test(headers.host ?? "") && URL.parse(`http://${headers.host}${url}`);
  if (!target || target.pathname.startsWith("/cdn-cgi/")) return null;
  const kept = Object.entries(headers).filter(([name]) => !UNTRUSTED_HEADER.test(name));
  const origin = originHeaders(request, options.trustProxy);
  const runtime = await options.runtimeUrl();
  // A connection for each request: workerd drops one whose last body went unread, and the next request with it.
  return sendRequest(runtime, {
    createConnection: () => new RuntimeSocket().setNoDelay().connect(Number(runtime.port), runtime.hostname),
    method: request.method,
    path: target.pathname + target.search,
    headers: { ...Object.fromEntries(kept), ...origin, ...extraHeaders },
  });
}

function originHeaders({ headers, socket }: IncomingMessage, trustProxy: boolean): OutgoingHttpHeaders {
  const peer = socket.remoteAddress?.replace(/^::ffff:/, "") ?? "";
  if (!trustProxy) return { "cf-connecting-ip": peer };
  // Only the last entry is the proxy's own; a client can write the others.
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  const protocol = headers["x-forwarded-proto"] === "https" ? "https" : "http";
  return { "cf-connecting-ip": isIP(forwarded) ? forwarded : peer, "x-forwarded-proto": protocol };
}

function headOf(reply: IncomingMessage, headers: OutgoingHttpHeaders): string {
  const lines = Object.entries(headers).flatMap(([name, value]) => [value].flat().map((one) => `${name}: ${one}`));
  return [`HTTP/1.1 ${reply.statusCode} ${reply.statusMessage}`, ...lines, "", ""].join("\r\n");
}

const REFUSALS = {
  404: { title: "Not Found", code: "not_found", detail: "There is no such route." },
  503: { title: "Service Unavailable", code: "server_restarting", detail: "The server is restarting. Try again." },
  507: {
    title: "Insufficient Storage",
    code: "disk_full",
    detail: "The disk that holds Plumbline's store is full. Delete old runs or datasets, or make room on it.",
  },
};

function refuse(response: ServerResponse, status: keyof typeof REFUSALS): void {
  response.writeHead(status, { "content-type": "application/problem+json" });
  response.end(JSON.stringify({ type: "about:blank", status, ...REFUSALS[status] }));
}

function listenError(error: NodeJS.ErrnoException, { host, port }: FrontDoorOptions): Error {
  if (error.code === "EADDRINUSE") {
    return conflict("port_in_use", `Port ${port} is already in use on ${host}. Choose another with --port.`);
  }
  return invalid("cannot_listen", `Cannot listen on ${host}:${port} (${messageOf(error)}). Check --host and --port.`);
}
