import type { ReadMapping } from "../../../src/core/protocols/kinds.ts";
import { confirm } from "../../components/overlays/confirm.tsx";

/** Asks before runs may use a path that finds no answer in `body`. It may still be right: a sample can be unusual. */
export async function confirmAnswerPath(
  mapping: ReadMapping,
  body: string | null | undefined,
  action: string,
): Promise<boolean> {
  if (typeof body !== "string" || !mapping.actual_output) return true;
  const { inspectResponse } = await import("../../../src/core/response/inspect.ts");
  const { matches } = await inspectResponse(mapping, body);
  if (matches.some(({ field, matched }) => field === "actual_output" && matched)) return true;
  return confirm({
    title: "The answer path has no match",
    description: `“${mapping.actual_output}” finds nothing in the tested response. In a run, each response like it is an error and gets no score.`,
    action,
    cancel: "Go back",
  });
}
