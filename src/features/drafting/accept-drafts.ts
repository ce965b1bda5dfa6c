import type { SavedDataset } from "../../core/contracts/dataset.ts";
import type { Acceptance } from "../../core/contracts/drafting.ts";
import { columnsOf } from "../../core/drafting/draft.ts";
import { conflict, notFound } from "../../core/errors.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { addCases, datasetIdOf } from "../datasets/index.ts";
import { draftingsOf } from "./reach-drafting.ts";
import { readDrafts } from "./read-draftings.ts";

/** The only way from a draft into a dataset. A draft that is already in this one is not added again. */
export async function acceptDrafts(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  { dataset, drafts }: Acceptance,
): Promise<SavedDataset> {
  const known = new Map((await readDrafts(env, scope, id)).items.map((draft) => [draft.id, draft]));
  const target = typeof dataset === "string" ? await datasetIdOf(env, scope, dataset) : dataset;
  const chosen = [...new Map(drafts.map((each) => [each.id, each])).values()].flatMap(({ id, ...corrections }) => {
    const draft = known.get(id);
    if (!draft) throw notFound("draft");
    return draft.accepted_into === target ? [] : { ...draft, ...corrections };
  });
  if (chosen.length === 0) throw conflict("already_accepted", "These drafts have been added to that dataset already.");
  const saved = await addCases(env, scope, actor, target, chosen.map(columnsOf));
  await draftingsOf(env, scope).markAccepted(id, chosen, saved.id);
  return saved;
}
