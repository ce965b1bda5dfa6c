import { expect, test } from "vitest";
import { asPassingFault } from "./passing-faults.ts";

const wrapped = (message, cause) => new Error(message, { cause: new Error(cause) });

test.each([
  [Object.assign(new Error("internal error"), { retryable: true }), "unavailable"],
  [Object.assign(new Error("Durable Object is overloaded."), { overloaded: true }), "unavailable"],
  [wrapped("Failed query: select 1", "D1_ERROR: Network connection lost."), "unavailable"],
  [wrapped("Failed query, params: Network connection lost", "UNIQUE constraint failed"), undefined],
  [new TypeError("x is not a function"), undefined],
])("%s is %s", (error, kind) => {
  expect(asPassingFault(error)?.kind).toBe(kind);
});
