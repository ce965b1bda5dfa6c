import { afterEach, expect, test, vi } from "vitest";
import { logError, withRequestId } from "./log.ts";

afterEach(() => vi.restoreAllMocks());

function logged(error) {
  const write = vi.spyOn(console, "error").mockImplementation(() => {});
  withRequestId("req_1", () => logError("failed", error, { run: "run_1" }));
  return JSON.parse(write.mock.lastCall[0]);
}

test("an error is logged with its place and request, and without the text that it quotes", () => {
  const line = logged(new SyntaxError('"private words\n    at home" is not valid JSON'));
  expect(line).toMatchObject({
    level: "error",
    event: "failed",
    request_id: "req_1",
    run: "run_1",
    error: "SyntaxError",
  });
  expect(line.stack).toContain("log.test.ts");
  expect(JSON.stringify(line)).not.toMatch(/private words|home"/);
});

test("a failed query is logged as the database's reason, without its values", () => {
  const cause = new Error("UNIQUE constraint failed: suites.name: SQLITE_CONSTRAINT");
  const line = logged(new Error("Failed query: insert ... params: private words", { cause }));
  expect(line.message).toBe("UNIQUE constraint failed: suites.name");
});
