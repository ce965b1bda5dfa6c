import { AppError, invalid, messageOf } from "../../../core/errors.ts";
import { type RenderedRequest, renderRequest, withHeaders } from "../../../core/request/render.ts";
import type { Fault } from "../../../core/response/classify-status.ts";
import type { ConnectorCall, FailedCall } from "./call.ts";
import type { ConnectorContext, RequestTemplate } from "./context.ts";
import { outcomeOf, unanswered } from "./outcome.ts";
import { type RoundTrip, roundTrip, unsent } from "./round-trip.ts";

const WITHOUT_BODY = [204, 205, 304];

/**
 * The `fetch` of a protocol's SDK, for one turn. The SDK says what to send; each request then leaves as any connector's
 * does, with its headers, token, guard, limits and masks, and its reply is kept for our own readers.
 */
export class SdkCalls {
  last: RoundTrip | undefined;
  /** Requests other than the turn's own must not repeat its idempotency key. */
  isTurn = false;
  readonly #connector: ConnectorContext;
  readonly #template: RequestTemplate;
  readonly #call: ConnectorCall;
  #written: RenderedRequest | undefined;

  constructor(connector: ConnectorContext, template: RequestTemplate, call: ConnectorCall) {
    this.#connector = connector;
    this.#template = template;
    this.#call = call;
  }

  /** The connector's own request for this call. Throws if a placeholder has no value. */
  get written(): RenderedRequest {
    this.#written ??= renderRequest(this.#template.request, { ...this.#call, secrets: this.#connector.secrets });
    return this.#written;
  }

  readonly fetch = async (address: string | URL | Request, init: RequestInit = {}): Promise<Response> => {
    const asked = new URL(String(address));
    const body = typeof init.body === "string" ? init.body : null;
    const shape = (request: RenderedRequest, masked: boolean): RenderedRequest => ({
      ...withHeaders(request, { "Content-Type": null, ...Object.fromEntries(new Headers(init.headers)) }),
      method: init.method ?? "GET",
      url: asked.href === this.written.url.href ? request.url : withQuery(asked, request.url),
      body: masked && body ? this.#connector.masks.inError(body) : body,
    });
    const idempotencyKey = this.isTurn && body ? this.#call.idempotencyKey : crypto.randomUUID();
    const trip = await roundTrip(this.#connector, { ...this.#template, shape }, { ...this.#call, idempotencyKey });
    this.last = trip;
    const { reply, fault } = trip;
    if (!reply || (fault && reply.status < 300)) throw new Error(fault?.error.message);
    const { status, headers } = reply;
    return new Response(WITHOUT_BODY.includes(status) ? null : reply.body, { status, headers });
  };

  /** What went wrong on the wire, or else what the SDK or we made of the last reply. */
  failure(thrown: unknown, protocol: string): FailedCall {
    const error =
      thrown instanceof AppError
        ? thrown
        : invalid(
            "protocol_error",
            `The reply does not follow ${protocol}: ${this.#connector.masks.inError(messageOf(thrown))}`,
          );
    const fault: Fault = (!(thrown instanceof AppError) && this.last?.fault) || unanswered(error);
    const trip = this.last ?? { ...unsent(fault), request: null, masks: this.#connector.masks };
    return outcomeOf(this.#connector, trip, fault) as FailedCall;
  }
}

/** The connector's query values, such as a key, also go to the addresses that the server names. */
function withQuery(asked: URL, written: URL): URL {
  const url = new URL(asked);
  for (const [name, value] of written.searchParams) url.searchParams.set(name, value);
  return url;
}
