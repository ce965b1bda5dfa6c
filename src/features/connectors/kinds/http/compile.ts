import type { ConnectorDefinition } from "../../../../core/contracts/connector.ts";
import type { PriceTable } from "../../../../core/contracts/project.ts";
import { parsePath } from "../../../../core/paths/parse.ts";
import type { Path } from "../../../../core/paths/syntax.ts";
import { type CompiledRequest, compileRequests } from "../../../../core/request/compile.ts";
import { carriesSecrets } from "../../../../core/request/render.ts";
import { secretSlots } from "../../../../core/request/secret-slots.ts";
import { slotsOf } from "../../../../core/request/template.ts";
import { namesUsed } from "../../../../core/request/uses.ts";
import { type JobStatus, jobStatusReader } from "../../../../core/response/job-status.ts";
import { type CompiledMapping, compileMapping } from "../../../../core/response/mapping.ts";
import { type BodyReader, bodyReader } from "../../../../core/response/read-body.ts";
import type { Reading } from "../../../../core/response/reading.ts";
import type { Env } from "../../../../platform/env.ts";
import type { Scope } from "../../../../platform/scope.ts";
import { loadPrices } from "../../../projects/index.ts";
import { Masks } from "../../calling/masks.ts";
import { basicCredentials, type TokenSource, tokenSource } from "../../calling/oauth.ts";
import type { Destinations } from "../../secrets.ts";

export interface LineOptions {
  /** A test: it waits less, and keeps whole bodies. */
  trial?: boolean;
}

const TRIAL_CALL_SECONDS = 60;
const TRIAL_JOB_SECONDS = 120;

export interface Route {
  request: CompiledRequest;
  hasSecrets: boolean;
  /** A secret header or query value has a placeholder, so each call has secrets of its own. */
  secretsVary: boolean;
}

export interface Polling extends Route {
  intervalMs: number;
  timeoutSeconds: number;
  responsePaths: Path[];
  statusOf(reading: Reading): JobStatus;
}

/** All that the calls of one session share. */
export interface Line {
  env: Env;
  scope: Scope;
  trial: boolean;
  timeoutSeconds: number;
  first: Route;
  polling: Polling | null;
  secrets: Record<string, string>;
  origins: string[];
  masks: Masks;
  tokens: TokenSource | null;
  mapping: CompiledMapping;
  read: BodyReader;
  previousPaths: Path[];
  prices: PriceTable;
}

export async function openLine(
  env: Env,
  scope: Scope,
  definition: ConnectorDefinition,
  destinations: Destinations,
  { trial = false }: LineOptions,
): Promise<Line> {
  const { polling, oauth } = definition;
  const { first, status } = compileRequests(definition);
  const mapping = compileMapping(definition.response);
  const capped = (seconds: number, cap: number): number => (trial ? Math.min(seconds, cap) : seconds);
  const secrets = secretSlots(definition).map(({ value }) => value);
  const routeOf = (request: CompiledRequest): Route => ({
    request,
    hasSecrets: oauth !== undefined || carriesSecrets(request),
    secretsVary: [...request.headers, ...request.query].some(
      ({ secret, value }) => secret && slotsOf(value).length > 0,
    ),
  });
  return {
    env,
    scope,
    trial,
    timeoutSeconds: capped(definition.timeout_seconds, TRIAL_CALL_SECONDS),
    first: routeOf(first),
    polling:
      polling && status
        ? {
            ...routeOf(status),
            intervalMs: polling.interval_ms,
            timeoutSeconds: capped(polling.timeout_seconds, TRIAL_JOB_SECONDS),
            responsePaths: namesUsed(definition, "response").map(parsePath),
            statusOf: jobStatusReader(polling, mapping),
          }
        : null,
    secrets: definition.secrets,
    origins: destinations.origins,
    masks: new Masks(oauth ? [...secrets, basicCredentials(oauth)] : secrets),
    tokens: oauth ? tokenSource(env, scope, oauth, destinations.token_origin) : null,
    mapping,
    read: await bodyReader(mapping.format, mapping.dialects),
    previousPaths: namesUsed(definition, "previous").map(parsePath),
    prices: await loadPrices(env, scope),
  };
}
