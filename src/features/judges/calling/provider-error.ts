import type { JudgeFault } from "../../../core/contracts/judge.ts";
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../../core/json.ts";
import { retryAfterMs } from "../../../core/response/retry-after.ts";
import type { OptionalParameter } from "../providers/provider.ts";

/** A provider's reply that is not an answer. Its body has been scrubbed. */
export interface ErrorReply {
  status: number;
  headers: Headers;
  body: string;
}

const QUOTED_CHARACTERS = 400;

const SPENT_CODES = new Set([
  "insufficient_quota",
  "credit_balance_exhausted",
  "organization_spend_limit_exceeded",
  "project_spend_limit_exceeded",
  "organization_usage_limit_exceeded",
  "enforced_spend_limit_reached",
  "billing_error",
  // Workers AI's daily allocation.
  "3036",
  "4006",
]);

/** Anthropic and Gemini say it in words alone. "Quota" and "billing" are no sign: their rate limits say both. */
const SPENT_MESSAGE =
  /credit balance|spend(ing)?[ -](limit|cap)|budget has been exceeded|^key limit exceeded|(credits?|balance) (\w+ ){0,2}(depleted|exhausted|used up)|(insufficient|out of|no) (\w+ )?(balance|credits?|funds)\b|\blimit: 0\b/i;
const TOO_LONG = /context[ _](length|window|size)|prompt is too long|input token count|maximum number of tokens/i;

const PARAMETER_WORDS: [OptionalParameter, RegExp][] = [
  ["logprobs", /log[ _-]?prob/i],
  ["temperature", /temperature/i],
  ["token_cap_name", /max_(completion_)?tokens/i],
  ["reasoning_effort", /reasoning|thinking|effort/i],
  ["schema_bounds", /schema|grammar|m(in|ax)_?(items|length)/i],
  ["structured_output", /response_?format|schema|output_config|structured|json mode|grammar|mime_?type|tool_choice/i],
];

interface ErrorFacts {
  message: string;
  param: string;
  codes: string[];
  /** Gemini's list of typed details. */
  details: JsonObject[];
}

export function faultOf(reply: ErrorReply): JudgeFault {
  const { status, headers } = reply;
  const facts = factsOf(reply.body);
  const said = facts.message ? ` It said: ${facts.message.slice(0, QUOTED_CHARACTERS)}` : "";
  const failure = (code: string, advice: string) => ({ code, message: `${advice} (HTTP ${status}).${said}` });
  const final = (code: string, advice: string): JudgeFault => ({
    kind: "failed",
    error: failure(code, advice),
    retryable: false,
  });

  if (isSpent(status, facts)) {
    const advice = "The judge's quota or credit is spent. Raise it with the provider, then resume";
    return { kind: "exhausted", error: failure("judge_quota_exhausted", advice) };
  }
  if (isOverWholeAllowance(status, facts)) {
    const advice = "This one request is over the judge's tokens for a minute. Raise that limit with the provider";
    return final("judge_request_too_large", advice);
  }
  const stated = headers.get("x-should-retry");
  const wait_ms = retryAfterMs(headers, Date.now()) ?? retryDelayOf(facts);
  if (stated !== "false" && (status === 429 || (status >= 500 && wait_ms !== null))) {
    return { kind: "throttled", error: failure("judge_rate_limited", "The judge asks for fewer calls"), wait_ms };
  }
  if (stated === "true" || status === 408 || status === 409 || (status >= 500 && status !== 501)) {
    const error = failure("judge_unavailable", "The judge could not answer just now");
    return { kind: "failed", error, retryable: stated !== "false" };
  }
  if (status === 401 || status === 403 || facts.codes.includes("API_KEY_INVALID")) {
    return final("judge_unauthorized", "The judge refused the key. Check its api_key");
  }
  if (status === 404) return final("judge_not_found", "The judge has no such model or path. Check model and base_url");
  if (status >= 300 && status < 400) {
    return final(
      "judge_redirected",
      "The judge redirects, which is never followed. Give its final address as base_url",
    );
  }
  if (facts.codes.includes("content_filter")) {
    return final("judge_content_filtered", "The provider's content filter blocked the prompt");
  }
  if (status === 413 || isTooLong(facts)) {
    return final(
      "judge_context_exceeded",
      "The prompt is too long for the judge. Choose a model with a larger context",
    );
  }
  return final("judge_rejected", "The judge refused the request");
}

/** The one of the parameters sent that the provider objects to, if that is what its error is about. */
export function refusedParameter(reply: ErrorReply, sent: ReadonlySet<OptionalParameter>): OptionalParameter | null {
  // OpenAI refuses logprobs with 403. Some self-hosted servers answer 500 or 501 to a schema that they cannot compile.
  if (![400, 403, 422, 500, 501].includes(reply.status)) return null;
  const facts = factsOf(reply.body);
  if (isSpent(reply.status, facts) || isTooLong(facts)) return null;
  const namedIn = (text: string) => PARAMETER_WORDS.find(([name, words]) => sent.has(name) && words.test(text))?.[0];
  return namedIn(facts.param) ?? namedIn(facts.message) ?? null;
}

function isSpent(status: number, { codes, message, details }: ErrorFacts): boolean {
  if (status === 402 || codes.some((code) => SPENT_CODES.has(code))) return true;
  if (status === 400 && /usage limits?\b/i.test(message)) return true;
  if ([400, 403, 429].includes(status) && SPENT_MESSAGE.test(message)) return true;
  const violations = details.flatMap((detail) => objectsIn(detail.violations));
  return status === 429 && violations.some((violation) => textOf(violation.quotaId).includes("PerDay"));
}

/** It comes as a rate limit, yet no wait would let it through. */
function isOverWholeAllowance(status: number, { message }: ErrorFacts): boolean {
  const amountOf = (words: RegExp): number => Number(words.exec(message)?.[1]?.replaceAll(",", ""));
  const isOver = amountOf(/\brequested:? ~?(\d[\d,]*)/i) > amountOf(/\blimit:? (\d[\d,]*)/i);
  return status === 429 && (isOver || /request (is )?too large/i.test(message));
}

function isTooLong({ codes, message }: ErrorFacts): boolean {
  return [...codes, message].some((text) => TOO_LONG.test(text));
}

function retryDelayOf({ details }: ErrorFacts): number | null {
  const seconds = details.map((detail) => Number.parseFloat(textOf(detail.retryDelay))).find((delay) => delay >= 0);
  return seconds === undefined ? null : Math.ceil(seconds * 1000);
}

/** Every provider nests its error a little differently, and a proxy in front of one may send HTML. */
function factsOf(body: string): ErrorFacts {
  const [root] = objectsIn(parseJson(body));
  const [error = {}] = [...objectsIn(root?.error), ...objectsIn(root?.errors), ...objectsIn(root)];
  const details = objectsIn(error.details);
  const codes = [error.code, error.type, ...details.flatMap((detail) => [detail.error_code, detail.reason])];
  const message = textOf(error.message) || textOf(root?.error) || body.trim();
  return { message, param: textOf(error.param), codes: codes.map(textOf), details };
}

function objectsIn(value: Json | undefined): JsonObject[] {
  return (Array.isArray(value) ? value : [value]).filter(isJsonObject);
}

function textOf(value: Json | undefined): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}
