import { expect } from "vitest";

/** The shape of the client's error for a refusal, to pass to `toMatchObject`. */
export function problem(status: number, code: string, detail: RegExp = /./): object {
  return { problem: { status, code, detail: expect.stringMatching(detail) } };
}
