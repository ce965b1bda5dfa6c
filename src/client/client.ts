import type * as z from "zod";
import type { Problem } from "../core/contracts/common.ts";
import { toPathSegment } from "../core/contracts/path-segment.ts";
import { API_PREFIX, type PathParams, type RouteContract } from "../core/contracts/route.ts";
import type { ApiRoute } from "../core/contracts/routes/all.ts";

type Method = RouteContract["method"];
export type PathOf<M extends Method> = Extract<ApiRoute, { method: M }>["path"];
type RouteOf<M extends Method, Path> = Extract<ApiRoute, { method: M; path: Path }>;

export type RequestOf<M extends Method, Path extends string> = {
  headers?: Record<string, string>;
  signal?: AbortSignal;
} & (Path extends `${string}{${string}` ? { params: PathParams<Path> } : unknown) &
  (RouteOf<M, Path> extends { query: infer Schema } ? { query?: z.input<Schema> } : unknown) &
  (RouteOf<M, Path> extends { body: infer Schema } ? { body?: z.input<Schema> } : unknown) &
  (RouteOf<M, Path> extends { upload: object } ? { upload?: BodyInit } : unknown);

export type ReplyOf<M extends Method, Path> =
  RouteOf<M, Path> extends { response: infer Schema }
    ? z.output<Schema>
    : RouteOf<M, Path> extends { download: unknown }
      ? Response
      : undefined;

type Sender<M extends Method> = <Path extends PathOf<M>>(
  path: Path,
  request: RequestOf<M, Path>,
) => Promise<ReplyOf<M, Path>>;

export interface Client {
  get: Sender<"GET">;
  post: Sender<"POST">;
  put: Sender<"PUT">;
  patch: Sender<"PATCH">;
  delete: Sender<"DELETE">;
  /** The address of a GET route, for links and sockets. */
  url<Path extends PathOf<"GET">>(path: Path, request: RequestOf<"GET", Path>): string;
}

export interface ClientOptions {
  /** The server's origin. Empty in a page that the server itself serves. */
  baseUrl: string;
  /** Browsers leave this out and use their cookie. */
  apiKey?: string;
  fetch?: typeof fetch;
}

interface AnyRequest {
  params?: unknown;
  query?: unknown;
  body?: unknown;
  upload?: BodyInit;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export class ApiError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.name = "ApiError";
    this.problem = problem;
  }
}

export function createClient(options: ClientOptions): Client {
  function url(path: string, { params = {}, query = {} }: AnyRequest): string {
    const values = params as Record<string, string>;
    const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => toPathSegment(String(values[name] ?? "")));
    const given = Object.entries(query as object).filter(([, value]) => value !== undefined);
    const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
    return options.baseUrl.replace(/\/$/, "") + API_PREFIX + filled + search;
  }

  async function send(method: Method, path: string, request: AnyRequest): Promise<unknown> {
    const headers = new Headers(request.headers);
    if (options.apiKey) headers.set("authorization", `Bearer ${options.apiKey}`);
    if (request.body !== undefined) headers.set("content-type", "application/json");
    // A .json file would otherwise be taken for a JSON body.
    if (request.upload instanceof Blob) headers.set("content-type", "application/octet-stream");
    const body = request.upload ?? JSON.stringify(request.body);
    const init = { method, headers, body, signal: request.signal, duplex: "half" };
    const response = await (options.fetch ?? fetch)(url(path, request), init);
    if (!response.ok) throw new ApiError(await problemOf(response));
    if (response.status === 204) return undefined;
    // A download is handed over unread, even when the file is JSON.
    return response.headers.has("content-disposition") ? response : response.json();
  }

  const sender = (method: Method) => (path: string, request: AnyRequest) => send(method, path, request);
  const senders = { get: sender("GET"), post: sender("POST"), put: sender("PUT"), patch: sender("PATCH") };
  return { ...senders, delete: sender("DELETE"), url } as Client;
}

async function problemOf(response: Response): Promise<Problem> {
  if (response.headers.get("content-type")?.startsWith("application/problem+json")) return response.json();
  const { status, statusText } = response;
  const detail = `The server answered HTTP ${status}, and not as Plumbline does. Check its address.`;
  return { type: "about:blank", title: statusText, status, code: "unexpected_reply", detail };
}
