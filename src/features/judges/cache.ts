import type { JudgeFault, JudgeQuestion, JudgeReply } from "../../core/contracts/judge.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { ask } from "./calling/ask.ts";
import { wasCut } from "./calling/cut-prompt.ts";
import type { Session } from "./calling/session.ts";
import { requestKeyOf } from "./fingerprint.ts";

/** At three bytes a character, still within the 2 MB of a row. */
const MAX_ENTRY_CHARACTERS = 500_000;

export async function clearJudgeCache(env: Env, scope: Scope): Promise<void> {
  await env.JUDGE_CACHE.getByName(scope.projectId).clear();
}

/** A fault of the cache costs a call to the judge, never a score. */
export async function askThroughCache(
  env: Env,
  scope: Scope,
  session: Session,
  question: JudgeQuestion,
  signal?: AbortSignal,
): Promise<JudgeReply | JudgeFault> {
  const cache = () => env.JUDGE_CACHE.getByName(scope.projectId);
  const key = requestKeyOf(session.settings, question);
  const stored = question.fresh
    ? null
    : await cache()
        .read(key)
        .catch(() => null);
  const cached = stored && fromEntry(stored, session.scrub(question.prompt));
  if (cached && !wasCut(session.settings, cached.call)) return cached;

  const outcome = await ask(session, question, signal);
  const entry = outcome.kind === "replied" ? toEntry(outcome) : null;
  // A second asking means that the first reply was of no use, so it must not be served again.
  if (entry || question.fresh) await (entry ? cache().write(key, entry) : cache().forget(key)).catch(() => undefined);
  return outcome;
}

/** The prompt is left out: whoever finds the entry has it. */
function toEntry(reply: JudgeReply): string | null {
  if (reply.finish !== "stop" || reply.text.trim() === "") return null;
  const entry = JSON.stringify({ ...reply, call: { ...reply.call, prompt: "", reply: "" } });
  return entry.length <= MAX_ENTRY_CHARACTERS ? entry : null;
}

function fromEntry(entry: string, prompt: string): JudgeReply {
  const reply: JudgeReply = JSON.parse(entry);
  return { ...reply, call: { ...reply.call, prompt, reply: reply.text, cost_usd: 0, cached: true } };
}
