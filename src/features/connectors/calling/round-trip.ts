import type { MaskedRequest } from "../../../core/contracts/answer.ts";
import type { Captured } from "../../../core/contracts/connector-test.ts";
import { failureOf } from "../../../core/error-place.ts";
import { invalid } from "../../../core/errors.ts";
import { isAmongOrigins } from "../../../core/request/origins.ts";
import { describeRequest, type Field, type RenderedRequest, renderRequest } from "../../../core/request/render.ts";
import { fill } from "../../../core/request/template.ts";
import { type CallValues, valueFor } from "../../../core/request/values.ts";
import { classifyStatus, type Fault } from "../../../core/response/classify-status.ts";
import { streamHasEnded } from "../../../core/response/read-body.ts";
import { SECRET_MASK } from "../../../core/scrub.ts";
import { isHosted } from "../present-connector.ts";
import type { ConnectorCall } from "./call.ts";
import type { Line, Route } from "./line.ts";
import type { Masks } from "./masks.ts";
import { multipartBody } from "./multipart.ts";
import { type Transfer, transfer } from "./transport.ts";

/** A request, sent or not. Without a fault, its reply is a whole 2xx. Only `request` is masked yet. */
export type RoundTrip = Transfer & { request: MaskedRequest | null; masks: Masks };

/** For a status request. */
export interface StatusOf {
  response: Captured;
  timeoutSeconds: number;
}

export async function roundTrip(line: Line, route: Route, call: ConnectorCall, status?: StatusOf): Promise<RoundTrip> {
  const { input, variables, conversation, files } = call;
  const values: CallValues = { input, variables, conversation, secrets: line.secrets, response: status?.response };
  let { masks } = line;
  let request: MaskedRequest | null = null;
  try {
    const options = { files, base: status && renderRequest(line.first.request, values).url };
    const rendered = renderRequest(route.request, values, options);
    const shown = route.hasSecrets ? renderRequest(route.request, values, { ...options, masked: true }) : rendered;
    if (route.secretsVary) masks = masks.including(secretValues(route, values));
    const added = status ? [] : idempotencyHeader(rendered, call);
    const bearer = line.tokens ? [{ name: "Authorization", value: SECRET_MASK }] : [];
    request = describeRequest({ ...shown, headers: [...shown.headers, ...added, ...bearer] });

    if (route.hasSecrets && !isAmongOrigins(rendered.url.origin, line.origins)) throw foreignOrigin(rendered.url);
    const timeoutSeconds = status?.timeoutSeconds ?? line.timeoutSeconds;
    const sent = await deliver(
      line,
      { ...rendered, headers: [...rendered.headers, ...added] },
      masks,
      timeoutSeconds,
      call.signal,
    );
    return { ...withStatusFault(line, sent, masks), request: masks.scrubber.json(request), masks };
  } catch (error) {
    const fault: Fault = { kind: "failed", error: failureOf(error), retryable: false, replied: false };
    return { ...unsent(fault), request: masks.scrubber.json(request), masks };
  }
}

async function deliver(
  line: Line,
  request: RenderedRequest,
  masks: Masks,
  timeoutSeconds: number,
  signal?: AbortSignal,
): Promise<Transfer> {
  const { url, method } = request;
  const { format, dialects } = line.mapping;
  const hasEnded =
    format === "sse" || format === "ndjson" ? (body: string) => streamHasEnded(body, format, dialects) : undefined;
  const multipart = request.form && (await multipartBody(line.env, line.scope, request.form));
  const headers = request.headers.map(({ name, value }): [string, string] => [name, value]);
  if (multipart) headers.push(["Content-Type", multipart.contentType]);
  const sendWith = (more: [string, string][]): Promise<Transfer> =>
    transfer(line.env, {
      url,
      method,
      headers: [...headers, ...more],
      body: multipart?.open() ?? request.body,
      timeoutSeconds,
      signal,
      hasEnded,
    });
  if (!line.tokens) return sendWith([]);

  for (let refused: string | undefined; ; ) {
    const grant = await line.tokens(refused);
    if (grant.kind !== "granted") return unsent(grant);
    for (const learner of [line.masks, masks]) learner.learn(grant.token);
    const sent = await sendWith([["Authorization", `Bearer ${grant.token}`]]);
    if (sent.reply?.status !== 401 || refused) return sent;
    refused = grant.token;
  }
}

function withStatusFault(line: Line, sent: Transfer, masks: Masks): Transfer {
  if (sent.fault || sent.reply.status < 300) return sent;
  // Masked before the message cuts it short, which could leave half a secret.
  const reply = { ...sent.reply, body: masks.inError(sent.reply.body) };
  return { ...sent, reply, fault: classifyStatus(reply, Date.now(), isHosted(line.env)) };
}

function unsent(fault: Fault): Transfer {
  return { startedAt: Date.now(), latencyMs: 0, reply: null, fault };
}

/** A connector that sets the header itself keeps its own. */
function idempotencyHeader({ headers }: RenderedRequest, { idempotencyKey }: ConnectorCall): Field[] {
  return headers.some(({ name }) => name.toLowerCase() === "idempotency-key")
    ? []
    : [{ name: "Idempotency-Key", value: idempotencyKey }];
}

function secretValues({ request }: Route, values: CallValues): string[] {
  const secretFields = [...request.headers, ...request.query].filter(({ secret }) => secret);
  return secretFields.map(({ value }) => fill(value, (placeholder) => valueFor(placeholder, values)));
}

function foreignOrigin({ origin }: URL): Error {
  const message = `Nothing was sent: this connector's secrets may not go to ${origin}. If they should, an admin can add it to secret_origins.`;
  return invalid("secret_origin_not_allowed", message);
}
