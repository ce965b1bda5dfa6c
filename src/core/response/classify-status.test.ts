import { expect, test } from "vitest";
import { classifyStatus } from "./classify-status.ts";

const failed = (code, retryable) => ({ kind: "failed", error: { code }, retryable });

test.each([
  [
    302,
    { location: "https://new.example.com/chat" },
    "",
    { ...failed("redirect", false), error: { message: expect.stringContaining("https://new.example.com/chat") } },
  ],
  [401, {}, "", failed("credentials_refused", false)],
  [403, {}, "", failed("credentials_refused", false)],
  [
    422,
    {},
    '{"detail":"q is required"}',
    { ...failed("request_rejected", false), error: { message: expect.stringMatching(/422.*q is required/) } },
  ],
  [408, {}, "", failed("server_error", true)],
  [503, {}, "", failed("server_error", true)],
  [503, { "retry-after": "2" }, "", { kind: "throttled", wait_ms: 2000 }],
  [429, {}, "", { kind: "throttled", wait_ms: null }],
  [429, {}, '{"details":[{"retryDelay":"41s"}]}', { kind: "throttled", wait_ms: 41_000 }],
  [429, {}, '{"error":{"code":"insufficient_quota"}}', { kind: "exhausted" }],
  [530, {}, "", { ...failed("network_error", true), replied: false }],
])("HTTP %i with %j and %j", (status, headers, body, expected) => {
  expect(classifyStatus({ status, headers: new Headers(headers), body }, 0, true)).toMatchObject(expected);
});
