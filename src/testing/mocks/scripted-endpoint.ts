import type { SuiteInput } from "../../core/contracts/suite.ts";
import { mockForTest } from "../lifetimes.ts";
import type { Mock } from "./mock-server.ts";

/** A number is an HTTP status to fail with. */
type ScriptedAnswer = string | number | Promise<string>;

export interface ScriptedEndpoint extends Mock {
  connector: Exclude<SuiteInput["connector"], string>;
  /** From now on, each input gets its replies in turn and then the last one for good. Any other input gets `ok`. */
  script(replies: Record<string, ScriptedAnswer[]>): void;
  /** Calls with this input since the script was set. */
  calls(input: string): number;
}

/** It closes when the test ends. */
export async function scriptedEndpoint(first: Record<string, ScriptedAnswer[]> = {}): Promise<ScriptedEndpoint> {
  let scripts = new Map(Object.entries(first));
  const calls = new Map<string, number>();
  const mock = await mockForTest(async (request) => {
    const { input } = request.json();
    const asked = calls.get(input) ?? 0;
    calls.set(input, asked + 1);
    const replies = scripts.get(input);
    const reply = await (replies?.[asked] ?? replies?.at(-1) ?? "ok");
    return typeof reply === "number" ? new Response("It broke.", { status: reply }) : { answer: reply };
  });
  return {
    ...mock,
    connector: { url: mock.url, max_retries: 0, response: { actual_output: "answer" } },
    script(replies) {
      scripts = new Map(Object.entries(replies));
      calls.clear();
    },
    calls: (input) => calls.get(input) ?? 0,
  };
}
