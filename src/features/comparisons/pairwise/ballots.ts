import { hash } from "node:crypto";
import type { Ballot, Vote } from "../../../core/contracts/pairwise.ts";
import { notFound } from "../../../core/errors.ts";
import { seededRandom } from "../../../core/statistics/seeded-random.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { pairedTexts } from "../../runs/index.ts";
import type { OpenComparison } from "../compare-runs.ts";
import { comparedCasesOf } from "../compared-cases.ts";
import { matchingCaseIds } from "../matching-cases.ts";
import { selectVotes, upsertVote } from "./queries.ts";

const CASES_IN_A_BATCH = 100;
const SHOWN_CHARACTERS = 20_000;

/** Pairs come in a shuffled order, the same for everyone, so that a few votes are a fair sample of the dataset. */
export async function nextBallot(env: Env, scope: Scope, actor: Actor, opened: OpenComparison): Promise<Ballot> {
  const own = (await selectVotes(database(env), scope, opened.ref.id)).filter(({ voter }) => voter === actor.id);
  const voted = new Set(own.map(({ caseId }) => caseId));
  const random = seededRandom(0);
  const shuffled = (await matchingCaseIds(env, scope, opened, {}))
    .map((ids) => ({ ids, rank: random() }))
    .sort((a, b) => a.rank - b.rank);
  const open = shuffled.map(({ ids }) => ids).filter(([base, candidate]) => base && candidate && !voted.has(candidate));
  const { base, candidate } = opened;
  for (let from = 0; base.run && from < open.length; from += CASES_IN_A_BATCH) {
    const batch = open.slice(from, from + CASES_IN_A_BATCH);
    const textsOf = (runId: string, side: 0 | 1): ReturnType<typeof pairedTexts> =>
      pairedTexts(
        env,
        scope,
        runId,
        batch.flatMap((ids) => ids[side] ?? []),
        SHOWN_CHARACTERS,
      );
    const [cases, baseTexts, candidateTexts] = await Promise.all([
      comparedCasesOf(env, scope, opened, batch),
      textsOf(base.run.id, 0),
      textsOf(candidate.run.id, 1),
    ]);
    for (const [baseId = "", id = ""] of batch) {
      const { input, not_comparable } = cases.find(({ case_id }) => case_id === id) ?? {};
      const [ours, theirs] = [candidateTexts.get(id), baseTexts.get(baseId)].map(
        (side) => side?.conversation ?? side?.answer,
      );
      if (!ours || !theirs || ours === theirs || not_comparable === "edited") continue;
      const [first, second] = candidatePlace(opened, actor, id) === "first" ? [ours, theirs] : [theirs, ours];
      return { pair: { case_id: id, input: input ?? "", first, second }, voted: voted.size };
    }
  }
  return { pair: null, voted: voted.size };
}

export async function castVote(
  env: Env,
  scope: Scope,
  actor: Actor,
  opened: OpenComparison,
  { case_id, choice }: Vote,
): Promise<void> {
  const [found] = await matchingCaseIds(env, scope, opened, { case_id });
  if (!found?.every(Boolean)) throw notFound("case on both sides");
  const value = choice === "tie" ? 0.5 : Number(choice === candidatePlace(opened, actor, case_id));
  await upsertVote(database(env), scope, { comparisonId: opened.ref.id, voter: actor.id, caseId: case_id, value });
}

function candidatePlace({ ref }: OpenComparison, actor: Actor, caseId: string): "first" | "second" {
  return hash("sha256", JSON.stringify([ref.id, actor.id, caseId])) < "8" ? "first" : "second";
}
