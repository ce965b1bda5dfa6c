import type { Case } from "../../../core/contracts/case.ts";
import { conversationText } from "../../../core/scoring/metrics/pairwise.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { runResults } from "../results/read-results.ts";

/** One side of a pair, as a judge and a voter both see it. */
export interface PairedText {
  input: Case["input"];
  answer: string;
  /** All its turns, if the case is a conversation. */
  conversation: string | null;
}

/** By case, of its first result that has an answer. */
export async function pairedTexts(
  env: Env,
  scope: Scope,
  id: string,
  caseIds: string[],
  longest: number,
): Promise<Map<string, PairedText>> {
  const capped = (text: string): string => text.slice(0, longest).toWellFormed();
  const texts = new Map<string, PairedText>();
  for await (const { case_id, input, actual_output, transcript } of runResults(env, scope, { id }, { caseIds })) {
    if (actual_output === null || texts.has(case_id)) continue;
    const conversation = transcript?.length ? capped(conversationText(transcript)) : null;
    texts.set(case_id, { input, answer: capped(actual_output) || "(no answer)", conversation });
  }
  return texts;
}
