import type { Exchange } from "../../../core/contracts/answer.ts";
import type { Captured } from "../../../core/contracts/connector-test.ts";
import { tryParseExact } from "../../../core/exact-json.ts";
import type { CompiledStep } from "../../../core/request/compile-steps.ts";
import { withSetCookies } from "../../../core/request/cookies.ts";
import { renderRequest } from "../../../core/request/render.ts";
import type { StepPhase } from "../../../core/request/steps.ts";
import { decodeValue } from "../../../core/request/url-encoding.ts";
import { NO_STEP_VALUES, type StepValues, valueFor } from "../../../core/request/values.ts";
import { capture } from "../../../core/response/capture.ts";
import type { Fault } from "../../../core/response/classify-status.ts";
import type { Reply } from "../../../platform/outbound/receive.ts";
import type { ConnectorCall, FailedCall } from "../calling/call.ts";
import { type ConnectorContext, requestTemplate } from "../calling/context.ts";
import { exchangeOf, outcomeOf, unanswered } from "../calling/outcome.ts";
import { type RoundTrip, roundTrip } from "../calling/round-trip.ts";
import { secretsIn, shownReply } from "./step-secrets.ts";

/** The requests of `login`, `open` or `close`. */
export interface Phase {
  name: StepPhase;
  steps: CompiledStep[];
  context: ConnectorContext;
}

export interface TakenSteps {
  kind: "taken";
  values: StepValues;
  exchanges: Exchange[];
  /** In clear. */
  lastBody: string;
}

/** Makes a phase's requests in turn, each with what those before it gave. It stops at the first that fails. */
export async function takeSteps(phase: Phase, call: ConnectorCall): Promise<TakenSteps | FailedCall> {
  const { name, steps, context } = phase;
  const taken: TakenSteps = { kind: "taken", values: call.steps ?? NO_STEP_VALUES, exchanges: [], lastBody: "" };
  for (const [index, step] of steps.entries()) {
    const sent = { ...call, steps: taken.values, idempotencyKey: `${call.idempotencyKey}-${name}-${index}` };
    const template = requestTemplate(context, step.request);
    const trip = await context.masks.during(secretsIn(sent.steps), () => roundTrip(context, template, sent));
    let fault = isRedirectWithCookie(trip) ? null : trip.fault;
    try {
      if (!fault && trip.reply) taken.values = withReply(phase, step, sent, trip.reply);
      if (!fault && index === steps.length - 1) assertComplete(phase, { ...sent, steps: taken.values });
    } catch (error) {
      fault = unanswered(error);
    }
    const reply = trip.reply && shownReply(name, trip.reply);
    const shown = { ...trip, reply, fault: null, masks: trip.masks.including(secretsIn(taken.values)) } as RoundTrip;
    if (fault) {
      const failed = outcomeOf(context, shown, faultOfStep(step, name, fault)) as FailedCall;
      return { ...failed, exchange: { ...failed.exchange, step: step.place }, stepExchanges: taken.exchanges };
    }
    taken.exchanges.push({ ...exchangeOf(context, shown), step: step.place });
    taken.lastBody = trip.reply?.body ?? "";
  }
  return taken;
}

/** That is how a sign-in form says yes. The cookie is taken, and the redirect is not followed. */
function isRedirectWithCookie({ fault, reply }: RoundTrip): boolean {
  return fault?.error.code === "redirect" && Boolean(reply?.headers.has("set-cookie"));
}

function withReply(
  { name, context }: Phase,
  step: CompiledStep,
  call: ConnectorCall & { steps: StepValues },
  { body, headers }: Reply,
): StepValues {
  const { url } = renderRequest(step.request, { ...call, secrets: context.secrets });
  const cookies = withSetCookies(call.steps.cookies, url, headers.getSetCookie());
  if (name === "close") return { ...call.steps, cookies };
  const reading = { body, root: tryParseExact(body) ?? body.trim() };
  const found: Captured = { ...call.steps[name] };
  for (const [used, path] of step.paths) {
    const cookie = cookies.findLast((set) => `cookies.${set.name}` === path.source);
    const ofCookie = cookie && JSON.stringify(decodeValue(cookie.value.replaceAll("+", "%2B")));
    const json = Object.values(capture([path], reading, headers))[0] ?? ofCookie;
    if (json !== undefined) found[used] = json;
  }
  return { ...call.steps, [name]: found, cookies };
}

/** A refused password often comes under HTTP 200, and must not be kept as a sign-in. */
function assertComplete({ name: kind, steps }: Phase, call: ConnectorCall): void {
  if (kind === "close") return;
  for (const [name] of steps.flatMap(({ paths }) => paths)) {
    valueFor({ kind, name, source: name.startsWith("[") ? kind + name : `${kind}.${name}` }, { ...call, secrets: {} });
  }
}

function faultOfStep({ place }: CompiledStep, phase: StepPhase, fault: Fault): Fault {
  if (fault.kind === "unavailable") return fault;
  const isRefusal = phase === "login" && ["credentials_refused", "request_rejected"].includes(fault.error.code);
  const code = isRefusal ? "login_failed" : fault.error.code;
  return { ...fault, error: { code, message: `The ${place} step failed. ${fault.error.message}` } };
}
