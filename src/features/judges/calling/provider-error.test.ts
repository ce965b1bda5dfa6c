import * as fc from "fast-check";
import { expect, test } from "vitest";
import { faultOf, refusedParameter } from "./provider-error.ts";

function reply(status: number, body: unknown, headers = {}) {
  return { status, headers: new Headers(headers), body: typeof body === "string" ? body : JSON.stringify(body) };
}

const said = (status: number, message: string) => reply(status, { error: { message } });

const perMinute = { violations: [{ quotaId: "GenerateRequestsPerMinutePerProject" }] };
const perDay = { violations: [{ quotaId: "GenerateRequestsPerDayPerProject" }] };

test.each([
  ["OpenAI's quota, by type", reply(429, { error: { type: "insufficient_quota" } })],
  ["OpenAI's spend limit", reply(429, { error: { code: "project_spend_limit_exceeded" } }, { "retry-after": "1" })],
  ["Anthropic's enforced limit", reply(429, { error: { details: { error_code: "enforced_spend_limit_reached" } } })],
  [
    "Anthropic's self-set limit",
    reply(400, { error: { message: "You have reached your specified API usage limits." } }),
  ],
  ["Anthropic's billing error", reply(403, { error: { type: "billing_error" } })],
  ["Gemini's daily quota", reply(429, { error: { details: [perDay, { retryDelay: "41s" }] } })],
  ["Gemini's spending cap", said(429, "Your project has exceeded its monthly spending cap.")],
  ["Gemini's spent credit", said(429, "Your prepayment credits are depleted. Please go to AI Studio.")],
  ["A spend cap", said(429, "Your billing account has exceeded its monthly spend-cap.")],
  ["A gateway's budget", said(429, "Budget has been exceeded! Current cost: 11, Max budget: 10")],
  ["A tier without the model", said(429, "Quota exceeded for metric: free_tier_requests, limit: 0")],
  ["A balance under 403", said(403, "Insufficient account balance")],
  ["Workers AI's daily allocation", reply(429, { errors: [{ code: 3036, message: "Used up" }] })],
])("%s stops the calls", (_, spent) => {
  expect(faultOf(spent)).toMatchObject({ kind: "exhausted", error: { code: "judge_quota_exhausted" } });
});

test.each([
  [reply(429, { error: { code: "rate_limit_exceeded" } }, { "retry-after": "2" }), 2000],
  [reply(429, "", { "retry-after-ms": "250", "retry-after": "1" }), 250],
  [reply(429, [{ error: { details: [perMinute, { retryDelay: "41.5s" }] } }]), 41_500],
  [reply(429, { error: { code: "slow_down" } }), null],
  [said(429, "You exceeded your current quota, please check your plan and billing details. limit: 10"), null],
  [said(429, "Rate limit reached on tokens per min (TPM): Limit 30000, Used 29000, Requested 2000."), null],
  [reply(503, "", { "retry-after": "3" }), 3000],
])("a request to slow down carries its wait (%#)", (throttled, wait_ms) => {
  expect(faultOf(throttled)).toMatchObject({ kind: "throttled", wait_ms });
});

test.each([
  [reply(408, ""), "judge_unavailable", true],
  [reply(409, ""), "judge_unavailable", true],
  [reply(502, "<html>"), "judge_unavailable", true],
  [reply(529, { error: { type: "overloaded_error" } }), "judge_unavailable", true],
  [reply(400, "", { "x-should-retry": "true" }), "judge_unavailable", true],
  [reply(500, "", { "x-should-retry": "false" }), "judge_unavailable", false],
  [reply(400, { error: { code: "content_filter", param: "prompt" } }), "judge_content_filtered", false],
  [reply(400, { error: { code: "context_length_exceeded" } }), "judge_context_exceeded", false],
  [said(429, "Request too large for gpt-4o on tokens per min (TPM)."), "judge_request_too_large", false],
  [said(429, "Rate limit reached: Limit 6,000, Used 0, Requested ~12,400."), "judge_request_too_large", false],
  [said(403, "This key may not use the model."), "judge_unauthorized", false],
  [reply(404, { error: 'model "qwen" not found' }), "judge_not_found", false],
  [reply(400, { error: { message: "Bad" } }), "judge_rejected", false],
])("only a passing fault is retried (%#)", (failed, code, retryable) => {
  expect(faultOf(failed)).toMatchObject({ kind: "failed", retryable, error: { code } });
});

test("a parameter is dropped only if it was sent and the error is about it", () => {
  const sent = new Set(["temperature", "token_cap_name", "structured_output"] as const);
  const refused = (error) => refusedParameter(reply(400, { error }), sent);
  expect(refused({ param: "response_format", message: "Not with a temperature" })).toBe("structured_output");
  expect(refused({ message: "`temperature` is not supported" })).toBe("temperature");
  expect(refused({ param: "logprobs", message: "Unsupported" })).toBeNull();
  expect(refused({ message: "max_tokens and the prompt exceed the context length" })).toBeNull();
});

test("a 403 is about a parameter only if it names one", () => {
  const sent = new Set(["logprobs"] as const);
  expect(refusedParameter(said(403, "You are not allowed to request logprobs from this model"), sent)).toBe("logprobs");
  expect(refusedParameter(said(403, "Country not supported"), sent)).toBeNull();
});

test("any reply gives a coded fault with a message of bounded length", async () => {
  const body = fc.oneof(fc.string(), fc.json(), fc.record({ error: fc.jsonValue() }));
  const property = fc.property(fc.integer({ min: 300, max: 599 }), body, (status, text) => {
    const { error } = faultOf(reply(status, text));
    return error.code.startsWith("judge_") && error.message.length < 600;
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
