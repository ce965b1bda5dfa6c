import type * as z from "zod";
import type { Access, PathParams, RouteContract } from "../../core/contracts/route.ts";
import type { Env } from "../env.ts";
import type { Actor, OrganizationScope, Scope } from "../scope.ts";

type ScopeOf<Path> = Path extends `${string}{project}${string}`
  ? Scope
  : Path extends `${string}{organization}${string}`
    ? OrganizationScope
    : null;

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

/** A request that has been authorized and validated. */
export interface Call<Contract extends RouteContract> {
  env: Env;
  request: Request;
  scope: Contract["access"] extends "ingest" ? Scope : ScopeOf<Contract["path"]>;
  actor: Contract["access"] extends "public" ? null : Actor;
  params: PathParams<Contract["path"]>;
  query: Parsed<Contract["query"]>;
  headers: Parsed<Contract["headers"]>;
  body: Parsed<Contract["body"]> | (Contract extends { upload: object } ? undefined : never);
  waitUntil(work: Promise<unknown>): void;
}

type HandlerResult<Contract> = Contract extends { response: infer Schema }
  ? Parsed<Schema>
  : Contract extends { download: unknown }
    ? never
    : unknown;

/** A call as the code that serves every route sees it. */
export interface AnyCall extends Grant, Pick<Call<RouteContract>, "env" | "request" | "waitUntil"> {
  params: Record<string, string>;
  query: unknown;
  headers: unknown;
  body: unknown;
}

export interface Endpoint {
  contract: RouteContract;
  handle(call: AnyCall): Promise<unknown>;
  /** For a route of another protocol: puts a refusal, given as a problem, in that protocol's form. */
  restate?(problem: Response, request: Request): Promise<Response>;
}

export function implement<Contract extends RouteContract>(
  contract: Contract,
  handle: (call: Call<Contract>) => Promise<HandlerResult<Contract> | Response>,
): Endpoint {
  return { contract, handle: handle as unknown as Endpoint["handle"] };
}

export interface Grant {
  actor: Actor | null;
  scope: Scope | OrganizationScope | null;
}

/** Throws unless the request has the declared access to the tenant in its path. */
export type Authorize = (env: Env, request: Request, access: Access, params: Record<string, string>) => Promise<Grant>;
