import type { LastTests, TestResult } from "../../../../src/core/contracts/connector-test.ts";

export interface ShownResponse {
  body: string;
  input: string | undefined;
  tested_at: string;
  /** By the saved mapping. */
  inspection: TestResult["inspection"];
  /** Why it may not be what the endpoint returns now. */
  outdatedBy: "failure" | "edit" | null;
}

/** A test that failed only for its format still has the body that the next format is tried on. */
function hasUsableBody({ ok, error }: TestResult): boolean {
  return ok || Boolean(error?.code.startsWith("response_not_"));
}

/** The response that paths are tried on. `edited`: the request changed after its last test. */
export function shownResponse(tests: LastTests | undefined, edited: boolean): ShownResponse | undefined {
  const latest = tests?.last_test;
  const test = latest && hasUsableBody(latest) ? latest : tests?.last_good;
  if (!test || test.raw_body === null) return undefined;
  const outdatedBy = edited ? "edit" : test === latest ? null : "failure";
  return { body: test.raw_body, input: test.input, tested_at: test.tested_at, inspection: test.inspection, outdatedBy };
}
