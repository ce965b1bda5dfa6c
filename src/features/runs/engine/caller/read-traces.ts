import type { Answer } from "../../../../core/contracts/answer.ts";
import type { FrozenEvaluator } from "../../../../core/contracts/evaluator.ts";
import { erroredScore, fieldsOf, inputsOf } from "../../../../core/scoring/index.ts";
import { evidenceOf, type TraceEvidence } from "../../../../core/traces/subject.ts";
import { type Progress, stepFor, toScoring } from "../../model/progress.ts";
import { type AnswerRecord, summaryOf, type Task } from "../../model/records.ts";
import { unpackedLength } from "../../storage/packed.ts";
import { accumulate } from "./conversation.ts";
import { keepScores } from "./keep-scores.ts";
import type { StepResult } from "./messages.ts";
import type { StepContext } from "./step-context.ts";

/** An SDK sends its spans every five seconds, and each of a system's services has its own. */
const FIRST_LOOK_MS = 6_000;
const NEXT_LOOK_MS = 3_000;
const QUIET_MS = 1_000;
const PATIENCE_MS = 60_000;

/** By the names that evaluators have for them. */
const FROM_TRACE = ["retrieval_context", "tools_called", "cost", "cost_usd", "token_usage", "model", "system_prompt"];

const MISSING = {
  code: "trace_missing",
  message: `The system's trace did not arrive within ${PATIENCE_MS / 1000} s. It must pass on the traceparent header, and send its spans to this project.`,
};

/** For a connector with `from_trace`: notes the trace of a turn that has been answered. */
export function awaitingTrace(
  reply: AnswerRecord,
  earlier: AnswerRecord | null,
  { trace = "" }: Progress,
): AnswerRecord {
  return { ...reply, awaits: { traces: [...(earlier?.awaits?.traces ?? []), trace], since: Date.now() } };
}

/**
 * Fills in what the reply lacks from the system's spans, or waits for them. Once it has waited in vain, the evaluators
 * that read them get an error, which a retry or a new scoring may mend; `null` says that only others are left.
 */
export async function readTraces(
  context: StepContext,
  { progress, case: item }: Task,
  { awaits, ...record }: AnswerRecord,
  evaluators: FrozenEvaluator[],
): Promise<StepResult | null> {
  if (!awaits) return null;
  const advanced = { kind: "advanced", local: true } as const;
  const waitedMs = Date.now() - awaits.since;
  const wait = (waitMs: number): StepResult => ({
    outcome: { ...advanced, next: stepFor(progress), waitMs },
    changes: null,
  });
  if (waitedMs < FIRST_LOOK_MS) return wait(FIRST_LOOK_MS - waitedMs);
  const evidence: TraceEvidence[] = [];
  for (const id of awaits.traces) {
    const trace = await context.trace(id, Date.now() - QUIET_MS);
    if (!trace) break;
    evidence.push(evidenceOf(trace));
  }
  if (evidence.length === awaits.traces.length) {
    const answer = withEvidence(record.answer as Answer, evidence);
    const reply = await context.pack({ ...record, answer });
    const next = toScoring(progress, progress.unscored);
    const outcome = { ...advanced, next, carries: item.length + unpackedLength(reply) };
    return { outcome, changes: { reply, summary: summaryOf(answer), attachments: [] } };
  }
  if (waitedMs < PATIENCE_MS) return wait(NEXT_LOOK_MS);

  const { answer } = record;
  const had: Record<string, unknown> = { ...answer, tools_called: answer.tool_calls, cost: answer.cost_usd };
  const isUnknown = (name: string): boolean => FROM_TRACE.includes(name) && isOpen(name, had[name]);
  const blind = evaluators.filter((each) => [...inputsOf(each), ...fieldsOf(each)].some(isUnknown)).map(({ id }) => id);
  if (blind.length === 0) return null;
  const next = toScoring(
    progress,
    progress.unscored.filter((id) => !blind.includes(id)),
  );
  return {
    outcome: { ...advanced, next },
    changes: await keepScores(
      context,
      blind.map((id) => [id, erroredScore(MISSING)]),
    ),
  };
}

/** A reply in a chat API's shape lists no calls, even where the system ran tools on the way to it. */
function isOpen(field: string, value: unknown): boolean {
  return value === null || (field.startsWith("tool") && Array.isArray(value) && value.length === 0);
}

/** What the reply itself gave stands. `turns` has the evidence of each turn. */
function withEvidence(answer: Answer, turns: TraceEvidence[]): Answer {
  const whole = turns.map((turn) => ({ ...answer, ...turn })).reduce(accumulate);
  const filled = <Own extends object>(own: Own, from: Partial<Answer> | undefined): Own => {
    const lacking = Object.keys(turns[0] ?? {}).filter((key) => isOpen(key, own[key as keyof Own]));
    const found = lacking.map((key) => [key, from?.[key as keyof Answer] ?? own[key as keyof Own]]);
    return { ...own, ...Object.fromEntries(found) };
  };
  return { ...filled(answer, whole), turns: answer.turns?.map((own, index) => own && filled(own, turns[index])) };
}
