import type { MaskedRequest } from "../../../core/contracts/answer.ts";
import type { Captured } from "../../../core/contracts/connector-test.ts";
import { usedCredentials } from "../../../core/credentials/in-variables.ts";
import { createScrubber, SECRET_MASK } from "../../../core/credentials/scrub.ts";
import { isAmongOrigins } from "../../../core/request/origins.ts";
import { describeRequest, type Field, type RenderedRequest, renderRequest } from "../../../core/request/render.ts";
import { fill } from "../../../core/request/template.ts";
import { type CallValues, valueFor } from "../../../core/request/values.ts";
import { classifyStatus, type Fault } from "../../../core/response/classify-status.ts";
import { streamHasEnded } from "../../../core/response/read-body.ts";
import { newTraceparent } from "../../../core/traces/trace-id.ts";
import { failureOf } from "../../../core/validation/error-place.ts";
import { type Transfer, transfer } from "../../../platform/outbound/transport.ts";
import { isHosted } from "../present-connector.ts";
import type { ConnectorCall } from "./call.ts";
import type { ConnectorContext, RequestTemplate } from "./context.ts";
import { foreignOrigin } from "./foreign-origin.ts";
import { type Masks, SHORTEST_IN_ERRORS } from "./masks.ts";
import { multipartBody } from "./multipart.ts";

/** A request, sent or not. Without a fault, its reply is a whole 2xx. Only `request` is masked yet. */
export type RoundTrip = Transfer & { request: MaskedRequest | null; masks: Masks };

/** For a status request. */
export interface StatusOf {
  /** The job's first request, whose address a relative one is read against. */
  first: RequestTemplate;
  response: Captured;
  timeoutSeconds: number;
}

/** With OAuth, a 401 gets one new token and one more request. */
export async function roundTrip(
  connector: ConnectorContext,
  template: RequestTemplate,
  call: ConnectorCall,
  status?: StatusOf,
): Promise<RoundTrip> {
  const trip = await attempt(connector, template, call, status);
  if (trip.reply?.status !== 401 || !trip.grantId) return trip;
  return attempt(
    connector,
    template,
    { ...call, idempotencyKey: `${call.idempotencyKey}-renewed` },
    status,
    trip.grantId,
  );
}

async function attempt(
  connector: ConnectorContext,
  template: RequestTemplate,
  call: ConnectorCall,
  status?: StatusOf,
  refusedGrant?: string,
): Promise<RoundTrip & { grantId?: string }> {
  const { files } = call;
  const values: CallValues = { ...call, secrets: connector.secrets, response: status?.response };
  let { masks } = connector;
  let request: MaskedRequest | null = null;
  const described = (sent: Transfer): RoundTrip => ({ ...sent, request: masks.scrubber.json(request), masks });
  try {
    const options = { files, base: status && renderRequest(status.first.request, values).url };
    const render = (masked: boolean): RenderedRequest => {
      const written = renderRequest(template.request, values, { ...options, masked });
      return template.shape?.(written, masked) ?? written;
    };
    const rendered = render(false);
    const shown = template.hasSecrets || call.steps ? render(true) : rendered;
    const credentials = usedCredentials(connector.variableUses, call.variables);
    const own = credentials.flatMap(({ value, grantsAccess }) => (grantsAccess ? [value] : []));
    if (template.secretsVary) own.push(...secretValues(template, values));
    if (own.length > 0) masks = masks.including(own);
    const added = addedHeaders(rendered, status ? null : call.idempotencyKey);
    request = describeRequest({
      ...shown,
      headers: [...shown.headers, ...added, ...bearer(connector.tokens && SECRET_MASK), ...signature(connector)],
    });
    request = createScrubber(
      credentials.map(({ value }) => value),
      SHORTEST_IN_ERRORS,
    ).json(request);
    const isGuarded = credentials.some(({ variable }) => call.guardedVariables?.includes(variable));
    if ((template.hasSecrets || isGuarded) && !isAmongOrigins(rendered.url.origin, connector.origins))
      throw foreignOrigin(rendered.url);

    const grant = await connector.tokens?.(refusedGrant);
    if (grant && grant.kind !== "granted") return described(unsent(grant));
    if (grant) for (const learner of [connector.masks, masks]) learner.learn(grant.value);
    const headers = [...rendered.headers, ...added, ...bearer(grant?.value)];
    const outgoing = { ...rendered, headers };
    const timeoutSeconds = status?.timeoutSeconds ?? connector.timeoutSeconds;
    const sent = await (template.deliver?.(outgoing) ?? deliver(connector, outgoing, timeoutSeconds, call));
    return { ...described(withStatusFault(connector, sent, masks)), grantId: grant?.id };
  } catch (error) {
    return described(unsent({ kind: "failed", error: failureOf(error), retryable: false, replied: false }));
  }
}

async function deliver(
  connector: ConnectorContext,
  request: RenderedRequest,
  timeoutSeconds: number,
  { signal, claim }: ConnectorCall,
): Promise<Transfer> {
  const { url, method, form } = request;
  const { format, dialects } = connector.mapping;
  // Until a test has shown the format, any reply may be a stream.
  const isStream = ["sse", "ndjson", "events"].includes(format) || (format === "auto" && connector.trial);
  const hasEnded = isStream ? (body: string) => streamHasEnded(body, format, dialects) : undefined;
  const multipart = form && (await multipartBody(connector.env, connector.scope, form));
  const headers = request.headers.map(({ name, value }): [string, string] => [name, value]);
  if (multipart) headers.push(["Content-Type", multipart.contentType]);
  const body = multipart?.stream ?? request.body;
  const outgoing = { url, method, headers, body, timeoutSeconds, signal, claim, hasEnded, isTimed: true };
  return transfer(connector.env, connector.fetch, outgoing);
}

function withStatusFault(connector: ConnectorContext, sent: Transfer, masks: Masks): Transfer {
  if (sent.fault || sent.reply.status < 300) return sent;
  // Masked before the message cuts it short, which could leave half a secret.
  const headers = new Headers(
    [...sent.reply.headers].map(([name, value]): [string, string] => [name, masks.inError(value)]),
  );
  const reply = { ...sent.reply, headers, body: masks.inError(sent.reply.body) };
  return { ...sent, reply, fault: classifyStatus(reply, Date.now(), isHosted(connector.env)) };
}

function bearer(token: string | null | undefined): Field[] {
  return token ? [{ name: "Authorization", value: `Bearer ${token}` }] : [];
}

function signature({ signatureHeader }: ConnectorContext): Field[] {
  return signatureHeader ? [{ name: signatureHeader, value: SECRET_MASK }] : [];
}

export function unsent(fault: Fault): Transfer {
  return { startedAt: Date.now(), latencyMs: 0, reply: null, fault };
}

/** A connector that sets one of these itself keeps its own. */
function addedHeaders({ headers }: RenderedRequest, idempotencyKey: string | null): Field[] {
  const added = [
    ...(idempotencyKey ? [{ name: "Idempotency-Key", value: idempotencyKey }] : []),
    { name: "traceparent", value: newTraceparent() },
  ];
  return added.filter(({ name }) => !headers.some((own) => own.name.toLowerCase() === name.toLowerCase()));
}

function secretValues({ request }: RequestTemplate, values: CallValues): string[] {
  const secretFields = [...request.headers, ...request.query].filter(({ secret }) => secret);
  return secretFields.map(({ value }) => fill(value, (placeholder) => valueFor(placeholder, values)));
}
