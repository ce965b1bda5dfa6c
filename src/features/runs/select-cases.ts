import type { Case } from "../../core/contracts/case.ts";
import type { FrozenDataset } from "../../core/contracts/dataset.ts";
import type { Selection } from "../../core/contracts/run.ts";
import { invalid } from "../../core/errors.ts";
import { callsOfUser, withSimulatedUser } from "../../core/simulated-user/user.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { readChunk } from "../datasets/index.ts";
import type { ChunkShare } from "./plan.ts";

export interface Selected {
  chunks: ChunkShare[];
  cases: number;
  /** At most, where users are simulated. */
  turns: number;
  /** The most calls that playing them takes. */
  userCalls: number;
}

const NAMES_IN_A_MESSAGE = 10;

export function selector(selection: Selection | null): (item: Case) => boolean {
  const ids = selection?.cases && new Set(selection.cases);
  const tags = selection?.tags && new Set(selection.tags);
  return (item) => (!ids || ids.has(item.id)) && (!tags || (item.tags ?? []).some((tag) => tags.has(tag)));
}

/** The whole dataset is known by its counts; a selection, or simulated users, take reading it. */
export async function selectCases(
  env: Env,
  scope: Scope,
  dataset: FrozenDataset,
  chosen: Selection | null,
  simulates = false,
): Promise<Selected> {
  if (dataset.case_count === 0)
    throw invalid("no_cases", `The dataset "${dataset.name}" has no cases. Add some first.`);
  if (!chosen && !simulates) {
    const chunks = dataset.chunk_sizes.map((count, index) => ({ index, count }));
    return { chunks, cases: dataset.case_count, turns: dataset.turn_count, userCalls: 0 };
  }
  const selection = chosen ?? {};
  const selected: Selected = { chunks: [], cases: 0, turns: 0, userCalls: 0 };
  const unseenIds = new Set(selection.cases);
  const limit = selection.limit ?? Number.POSITIVE_INFINITY;
  const matches = selector(selection);
  for (const index of dataset.chunk_sizes.keys()) {
    if (unseenIds.size === 0 && (selection.cases || selected.cases >= limit)) break;
    const cases = await readChunk(env, scope, dataset, index);
    for (const { id } of cases) unseenIds.delete(id);
    const taken = cases.filter(matches).slice(0, limit - selected.cases);
    if (taken.length > 0) selected.chunks.push({ index, count: taken.length });
    selected.cases += taken.length;
    for (const { turns, simulated_user: user } of simulates ? taken.map(withSimulatedUser) : taken) {
      selected.turns += user?.max_turns ?? (turns?.length || 1);
      if (user) selected.userCalls += callsOfUser(user);
    }
  }
  if (unseenIds.size > 0) {
    throw invalid(
      "unknown_case",
      `The dataset "${dataset.name}" has no case with the id ${quoteSome([...unseenIds])}.`,
    );
  }
  if (selected.cases === 0) throw invalid("no_cases", `No selected case has the tag ${tagAdvice(dataset, selection)}`);
  return selected;
}

function tagAdvice(dataset: FrozenDataset, { tags = [] }: Selection): string {
  const known = Object.keys(dataset.tags);
  return `${quoteSome(tags)}. ${known.length > 0 ? `The dataset's tags are ${quoteSome(known)}.` : "The dataset has no tags."}`;
}

function quoteSome(names: string[]): string {
  const quoted = names.slice(0, NAMES_IN_A_MESSAGE).map((name) => JSON.stringify(name));
  return quoted.join(", ") + (names.length > quoted.length ? ` and ${names.length - quoted.length} more` : "");
}
