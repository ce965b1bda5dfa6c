import type { ConnectorDefinition } from "../../../core/contracts/connector.ts";
import type { PriceTable } from "../../../core/contracts/project.ts";
import { type VariableUse, variableUses } from "../../../core/credentials/in-variables.ts";
import { parsePath } from "../../../core/paths/parse.ts";
import type { Path } from "../../../core/paths/syntax.ts";
import { mappingFor } from "../../../core/protocols/kinds.ts";
import type { CompiledRequest } from "../../../core/request/compile.ts";
import { carriesSecrets, type RenderedRequest } from "../../../core/request/render.ts";
import { secretSlots } from "../../../core/request/secret-slots.ts";
import { signatureHeader } from "../../../core/request/signing.ts";
import { slotsOf } from "../../../core/request/template.ts";
import { namesUsed } from "../../../core/request/uses.ts";
import { type CompiledMapping, compileMapping } from "../../../core/response/mapping.ts";
import { type BodyReader, bodyReader } from "../../../core/response/read-body.ts";
import type { Env } from "../../../platform/env.ts";
import { guardedFetch } from "../../../platform/outbound/index.ts";
import type { Transfer } from "../../../platform/outbound/transport.ts";
import type { Scope } from "../../../platform/scope.ts";
import { loadPrices } from "../../projects/index.ts";
import type { Destinations } from "../secrets.ts";
import { signedFetch } from "../signing/signed-fetch.ts";
import { Masks } from "./masks.ts";
import { basicCredentials, type TokenSource, tokenSource } from "./oauth.ts";

export interface CompileOptions {
  /** A test: it waits less, and keeps whole bodies. */
  trial?: boolean;
}

const TRIAL_CALL_SECONDS = 60;

/** What every kind of connector is given, and all of its calls share. */
export interface ConnectorContext {
  env: Env;
  scope: Scope;
  trial: boolean;
  timeoutSeconds: number;
  /** A kind's only way out. */
  fetch: typeof fetch;
  /** What `fetch` adds to each request. */
  signatureHeader: string | null;
  hasSecrets: boolean;
  secrets: Record<string, string>;
  /** Where the secrets may go. */
  origins: string[];
  masks: Masks;
  variableUses: VariableUse[];
  tokens: TokenSource | null;
  mapping: CompiledMapping;
  read: BodyReader;
  previousPaths: Path[];
  prices: PriceTable;
}

export interface RequestTemplate {
  request: CompiledRequest;
  hasSecrets: boolean;
  /** A secret header or query value has a placeholder, so each call has secrets of its own. */
  secretsVary: boolean;
  /** Makes a protocol's request of the connector's own. It is also given the `masked` one, which is shown. */
  shape?(request: RenderedRequest, masked: boolean): RenderedRequest;
  /** In place of one HTTP request. */
  deliver?(request: RenderedRequest): Promise<Transfer>;
}

export async function contextOf(
  env: Env,
  scope: Scope,
  definition: ConnectorDefinition,
  destinations: Destinations,
  { trial = false }: CompileOptions,
): Promise<ConnectorContext> {
  const { oauth, signing, relay, timeout_seconds } = definition;
  const mapping = compileMapping(mappingFor(definition, definition.response));
  const secrets = secretSlots(definition).map(({ value }) => value);
  const masks = new Masks(oauth ? [...secrets, basicCredentials(oauth)] : secrets);
  const send = guardedFetch(env, { scope, relay });
  return {
    env,
    scope,
    trial,
    timeoutSeconds: trial ? Math.min(timeout_seconds, TRIAL_CALL_SECONDS) : timeout_seconds,
    fetch: signing ? await signedFetch(send, signing, destinations.origins, (token) => masks.learn(token)) : send,
    signatureHeader: signing ? signatureHeader(signing) : null,
    hasSecrets: secrets.length > 0 || Boolean(definition.login ?? definition.open),
    secrets: definition.secrets,
    origins: destinations.origins,
    masks,
    variableUses: variableUses(definition),
    tokens: oauth ? tokenSource(env, { scope, relay }, oauth, destinations.token_origin) : null,
    mapping,
    read: await bodyReader(mapping.format, mapping.dialects),
    previousPaths: namesUsed(definition, "previous").map(parsePath),
    prices: await loadPrices(env, scope),
  };
}

export function requestTemplate({ tokens }: ConnectorContext, request: CompiledRequest): RequestTemplate {
  return {
    request,
    hasSecrets: tokens !== null || carriesSecrets(request),
    secretsVary: [...request.headers, ...request.query].some(
      ({ secret, value }) => secret && slotsOf(value).length > 0,
    ),
  };
}
