import type { Operation } from "fast-json-patch";
import { invalid } from "../../../../core/errors.ts";
import { fieldOf, toJson, type Value } from "../../../../core/exact-json.ts";
import type { Json } from "../../../../core/json.ts";

const MOST_OPERATIONS = 10_000;

/** The shared state once a run's snapshots and patches are applied, or `undefined` if it had none. */
export async function stateAfter(before: Json, events: Value[]): Promise<Json | undefined> {
  const snapshotAt = events.findLastIndex((event) => fieldOf(event, "type") === "STATE_SNAPSHOT");
  const patches = events.slice(snapshotAt + 1).filter((event) => fieldOf(event, "type") === "STATE_DELTA");
  const operations = patches.flatMap((event) => toJson(fieldOf(event, "delta") ?? [])) as unknown as Operation[];
  const start = snapshotAt < 0 ? undefined : toJson(fieldOf(events[snapshotAt], "snapshot") ?? {});
  if (operations.length === 0) return start;
  // Each copy can double the state.
  if (operations.length > MOST_OPERATIONS || operations.filter((operation) => operation?.op === "copy").length > 8)
    throw invalid("protocol_error", "The agent sent more changes to its state than can be followed.");
  const { applyPatch } = await import("fast-json-patch");
  let state = start ?? structuredClone(before);
  for (const operation of operations) {
    try {
      state = applyPatch(state, [operation], true).newDocument;
    } catch {
      // The protocol's own client also goes on without a patch that does not fit.
    }
  }
  return state;
}
