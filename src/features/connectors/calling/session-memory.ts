import type { Captured } from "../../../core/contracts/connector-test.ts";
import { type Json, parseJson } from "../../../core/json.ts";
import type { Progress } from "./call.ts";
import type { RoundTrip } from "./round-trip.ts";

/** Among the captured values, under a name that no path has. */
const KEY = "(session)";

/** What a kind kept of its session after the last turn. */
export function recall<Memory>(previous: Captured | null): Memory | undefined {
  return parseJson(previous?.[KEY] ?? "") as Memory | undefined;
}

/** Keeps it for the next turn or status request, on any Caller. Runs store it, so it is scrubbed. */
export function remembering(progress: Progress, { masks }: RoundTrip, memory: object): Progress {
  const kept = { [KEY]: JSON.stringify(masks.scrubber.json(memory as Json)) };
  if (progress.kind === "answered") return { ...progress, captured: { ...progress.captured, ...kept } };
  if (progress.kind !== "pending") return progress;
  return { ...progress, job: { ...progress.job, previous: { ...progress.job.previous, ...kept } } };
}
