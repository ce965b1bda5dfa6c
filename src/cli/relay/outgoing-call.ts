import { type ClientRequest, Agent as HttpAgent, type IncomingMessage, request } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip } from "node:zlib";
import { WebSocket } from "ws";
import { AppError, invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { type FromRelay, type HeaderList, type RelayEvent, sendableCloseCode } from "../../core/relay/frames.ts";
import { isConnectionHeader } from "../../core/request/header-template.ts";
import { isAmongOrigins } from "../../core/request/origins.ts";
import { assertNotLinkLocal, guardedLookup } from "./link-local.ts";

export interface RelayedRequest {
  method: string;
  url: string;
  headers: HeaderList;
}

/** `isLast`: the call is over. */
export type Report = (head: FromRelay, isLast: boolean, payload?: Uint8Array) => void;

const AGENTS = { "http:": new HttpAgent({ keepAlive: true }), "https:": new HttpsAgent({ keepAlive: true }) };
/** The codings that workerd's own `fetch` undoes. */
const DECODERS = new Map<string, () => Transform>([
  ["gzip", createGunzip],
  ["br", createBrotliDecompress],
]);

/** One call that this machine makes for the server. It follows no redirect, so each address passes `allow`. */
export class OutgoingCall {
  readonly #report: Report;
  readonly #body: Uint8Array[] = [];
  #sentAt = performance.now();
  #request: ClientRequest | undefined;
  #socket: WebSocket | undefined;
  #isOver = false;

  constructor(report: Report) {
    this.#report = report;
  }

  addToBody(part: Uint8Array): void {
    this.#body.push(part);
  }

  start({ method, url: address, headers: given }: RelayedRequest, allow: string[]): void {
    try {
      const url = new URL(address);
      if (!isAmongOrigins(url.origin, allow)) {
        const message = `The relay may not call ${url.origin}. If it should, start it with --allow ${url.origin}.`;
        throw invalid("address_not_allowed", message);
      }
      assertNotLinkLocal(url.hostname.replace(/^\[|\]$/g, ""));
      const headers = Object.fromEntries(given.filter(([name]) => !isConnectionHeader(name)));
      this.#sentAt = performance.now();
      if (given.some(([name]) => name === "upgrade")) this.#connect(url, headers);
      else this.#ask(url, method, headers, Buffer.concat(this.#body.splice(0)));
    } catch (error) {
      this.#fail(error as Error);
    }
  }

  sendMessage(payload: Uint8Array, text: boolean): void {
    this.#sentAt = performance.now();
    this.#socket?.send(payload, { binary: !text });
  }

  stop(code?: number, reason?: string): void {
    this.#isOver = true;
    this.#request?.destroy();
    this.#socket?.close(sendableCloseCode(code), reason);
  }

  #ask(url: URL, method: string, headers: Record<string, string>, body: Buffer): void {
    const agent = AGENTS[url.protocol as keyof typeof AGENTS];
    const length = body.length > 0 && { "content-length": body.length };
    const sent = request(url, { method, headers: { ...headers, ...length }, agent, lookup: guardedLookup });
    let hasReply = false;
    sent.on("response", (reply) => {
      hasReply = true;
      this.#pass(reply);
    });
    sent.on("error", (error: NodeJS.ErrnoException) => {
      // The endpoint closed an idle connection just as it was taken.
      const wasStale = sent.reusedSocket && error.code === "ECONNRESET" && !hasReply && !this.#isOver;
      if (wasStale) this.#ask(url, method, headers, body);
      else this.#fail(error);
    });
    this.#request = sent.end(body);
  }

  #connect(url: URL, { "sec-websocket-protocol": protocols, ...headers }: Record<string, string>): void {
    const options = { headers, lookup: guardedLookup, maxPayload: LIMITS.responseBytes };
    const socket = new WebSocket(url, protocols?.split(/\s*,\s*/), options);
    let handshake: HeaderList = [];
    socket.on("upgrade", (reply) => (handshake = headersOf(reply)));
    socket.on("open", () => this.#tell({ type: "response", status: 101, headers: handshake }));
    socket.on("unexpected-response", (_, reply) => this.#pass(reply));
    socket.on("message", (data, isBinary) => this.#tell({ type: "message", text: !isBinary }, data as Buffer));
    socket.on("close", (code, reason) => this.#tell({ type: "close", code, reason: String(reason) }));
    socket.on("error", (error) => this.#fail(error));
    this.#socket = socket;
  }

  #pass(reply: IncomingMessage): void {
    this.#tell({ type: "response", status: reply.statusCode ?? 502, headers: headersOf(reply) });
    const decoder = DECODERS.get(reply.headers["content-encoding"] ?? "");
    const body: Readable = decoder ? pipeline(reply, decoder(), () => {}) : reply;
    let received = 0;
    body.on("data", (chunk: Buffer) => {
      this.#tell({ type: "data" }, chunk);
      received += chunk.length;
      // The server has by now been sent enough to refuse the reply itself.
      if (received > LIMITS.responseBytes) this.#fail(new Error("the reply is too large"));
    });
    body.on("end", () => this.#tell({ type: "end" }));
    body.on("error", (error) => this.#fail(error));
  }

  #fail(error: NodeJS.ErrnoException): void {
    const refused = error instanceof AppError;
    const message = refused ? error.message : `at the relay: ${error.message || error.code}`;
    this.#tell({ type: "error", message, refused });
  }

  #tell(event: RelayEvent, payload?: Uint8Array): void {
    if (this.#isOver) return;
    const isLast = event.type === "end" || event.type === "error" || event.type === "close";
    this.#report({ ...event, elapsed: Math.round(performance.now() - this.#sentAt) }, isLast, payload);
    // A whole reply has given its connection back for the next call.
    if (event.type === "end") this.#request = undefined;
    if (isLast) this.stop();
  }
}

function headersOf({ headersDistinct }: IncomingMessage): HeaderList {
  return Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): HeaderList[number] => [name, value]),
  );
}
