import type * as z from "zod";
import type { Role } from "./common.ts";

/**
 * Who may call a route. A role is the least one needed in the `{project}` or `{organization}` of the path;
 * `authenticated` is any person or API key; `ingest` is a key that may send traces, to its own project; `public` routes check their own proof, or need none.
 */
export type Access = Role | "ingest" | "authenticated" | "operator" | "public";

/** One declaration gives validation, authorization, the OpenAPI document and the client's types. */
export interface RouteContract {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below `/api/v1`, with parameters in braces. */
  path: string;
  summary: string;
  access: Access;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  /** A JSON body. */
  body?: z.ZodType;
  /** For a JSON body that may be larger than most. */
  maxBodyBytes?: number;
  /** A body that the handler reads as a stream. With `body` too, requests that the client sends as JSON are parsed. */
  upload?: { contentTypes: string[]; maxBytes: number; maxJsonBytes?: number };
  /** A JSON reply. With neither this nor `download`, the reply is 204. */
  response?: z.ZodType;
  /** Content types of a reply that the handler builds itself. */
  download?: string[];
  status?: 101 | 200 | 201 | 202;
}

export const API_PREFIX = "/api/v1";
export const AUTH_PREFIX = "/api/auth";

export type PathParams<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & PathParams<Rest>
  : unknown;

export function route<const Contract extends RouteContract>(contract: Contract): Contract {
  return contract;
}
