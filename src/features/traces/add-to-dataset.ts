import { datasetEditSchema } from "../../core/contracts/dataset.ts";
import type { AddedTraces, Trace, TracesToAdd } from "../../core/contracts/trace.ts";
import { invalid, tooLarge } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";
import { formatCount } from "../../core/text.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { editDataset, findDataset, freezeDataset, readChunk } from "../datasets/index.ts";
import { findTrace, getTrace, pageOfTraces } from "./read-traces.ts";

const READ_AT_ONCE = 5;

/** Makes a case of each trace that has an input and is not in the dataset yet. Its `trace_id` is the link back. */
export async function addTracesToDataset(
  env: Env,
  scope: Scope,
  actor: Actor,
  datasetId: string,
  { trace_ids, filter, ...columns }: TracesToAdd,
): Promise<AddedTraces> {
  if (!trace_ids === !filter) throw invalid("invalid_input", "Give either trace_ids or a filter.");
  const dataset = await findDataset(database(env), scope, datasetId);
  const held = dataset.version === 0 ? new Map<string, string>() : await casesByTrace(env, scope, dataset.id);
  const ids = [...new Set(trace_ids?.map((id) => id.toLowerCase()) ?? (await matchingIds(env, scope, filter ?? {})))];
  const wanted = ids.filter((id) => !held.has(id));
  const add: JsonObject[] = [];
  let size = 0;
  for (let from = 0; from < wanted.length; from += READ_AT_ONCE) {
    // One that matched the filter may have expired since.
    const reads = wanted
      .slice(from, from + READ_AT_ONCE)
      .map((id) => (trace_ids ? getTrace : findTrace)(env, scope, id));
    const cases = (await Promise.all(reads)).flatMap((trace) =>
      trace?.input ? [{ ...caseOf(trace), ...columns }] : [],
    );
    add.push(...cases);
    size += JSON.stringify(cases).length;
    if (size > LIMITS.datasetJsonBytes) {
      const limit = formatMegabytes(LIMITS.datasetJsonBytes);
      throw tooLarge("too_many_traces", `These traces make more than ${limit} of cases. Add fewer at a time.`);
    }
  }
  const edit = datasetEditSchema.parse({ add, base_version: dataset.version });
  const { id, name, version } = add.length > 0 ? await editDataset(env, scope, actor, dataset.id, edit) : dataset;
  return {
    dataset: { id, name, version },
    added: add.length,
    case_ids: [...ids.flatMap((trace) => held.get(trace) ?? []), ...add.map((record) => String(record.id))],
    without_input: wanted.length - add.length,
  };
}

/** The answer is kept to be read, and not as the expected one: it is mostly why the trace was picked. */
function caseOf({ id, input, actual_output, transcript }: Trace): JsonObject {
  const turns = transcript?.filter(({ role }) => role === "user").map(({ content }) => content) ?? [];
  const asked: JsonObject = turns.length > 1 ? { turns: turns.slice(-LIMITS.turns) } : { input };
  return { id: `trace-${id}`, ...asked, production_answer: actual_output, trace_id: id };
}

async function matchingIds(env: Env, scope: Scope, filter: NonNullable<TracesToAdd["filter"]>): Promise<string[]> {
  const { items, next_cursor } = await pageOfTraces(env, scope, { ...filter, limit: LIMITS.traceCases });
  if (!next_cursor) return items.map(({ id }) => id).toReversed();
  const limit = formatCount(LIMITS.traceCases);
  throw tooLarge("too_many_traces", `More than ${limit} traces match. Narrow the filter or its period.`);
}

async function casesByTrace(env: Env, scope: Scope, datasetId: string): Promise<Map<string, string>> {
  const frozen = await freezeDataset(env, scope, { id: datasetId });
  const cases = new Map<string, string>();
  if (!frozen.columns.some(({ name }) => name === "trace_id")) return cases;
  for (const index of frozen.chunk_sizes.keys()) {
    for (const { id, variables } of await readChunk(env, scope, frozen, index)) {
      if (variables.trace_id) cases.set(String(variables.trace_id), id);
    }
  }
  return cases;
}
