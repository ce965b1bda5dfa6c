import type { Answer, Message, TokenUsage } from "../../../../core/contracts/answer.ts";
import type { Case } from "../../../../core/contracts/case.ts";
import type { Progress } from "../../model/progress.ts";
import type { AnswerRecord } from "../../model/records.ts";

/** `undefined` for a case that is no conversation, and while a simulated user has yet to write it. */
export function nextMessage(item: Case, earlier: AnswerRecord | null, user: Progress["user"]): string | undefined {
  if (!item.simulated_user) return item.turns?.[turnsTaken(earlier)];
  return earlier ? user?.next : (item.simulated_user.opening ?? user?.opening);
}

export function hasMoreTurns(item: Case, reply: AnswerRecord): boolean {
  return turnsTaken(reply) < (item.turns?.length ?? 0);
}

/** The reply so far, with one more answer. */
export function withTurn(
  item: Case,
  earlier: AnswerRecord | null,
  answer: Answer,
  previous: AnswerRecord["previous"],
  user?: Progress["user"],
): AnswerRecord {
  const said = nextMessage(item, earlier, user);
  if (said === undefined) return { answer, transcript: null, previous: null };
  const turn: Message[] = [
    { role: "user", content: said },
    { role: "assistant", content: answer.actual_output },
  ];
  const transcript = [...(earlier?.transcript ?? []), ...turn];
  const whole = earlier ? accumulate(earlier.answer, answer) : answer;
  const expectations = item.turn_expectations?.[turnsTaken(earlier)];
  if (!expectations) return { answer: whole, transcript, previous };
  const turns = [...(earlier?.answer.turns ?? []), Object.keys(expectations).length > 0 ? ownPartOf(answer) : null];
  return { answer: { ...whole, turns }, transcript, previous };
}

function ownPartOf(answer: Answer): NonNullable<Answer["turns"]>[number] {
  const {
    refusal,
    retrieval_context,
    source_ids = null,
    tool_calls,
    custom,
    latency_ms,
    first_text_ms,
    cost_usd,
  } = answer;
  return { refusal, retrieval_context, source_ids, tool_calls, custom, latency_ms, first_text_ms, cost_usd };
}

function turnsTaken(reply: AnswerRecord | null): number {
  return (reply?.transcript?.length ?? 0) / 2;
}

/** The last turn is the answer, but the conversation has used every turn's tools and tokens. */
export function accumulate(earlier: AnswerRecord["answer"], last: Answer): Answer {
  const calledTools = earlier.tool_calls !== null || last.tool_calls !== null;
  return {
    ...last,
    tool_calls: calledTools ? [...(earlier.tool_calls ?? []), ...(last.tool_calls ?? [])] : null,
    token_usage: addUsage(earlier.token_usage, last.token_usage),
    cost_usd: addKnown(earlier.cost_usd, last.cost_usd),
    // A sum would make a latency limit depend on the number of turns.
    latency_ms: Math.max(earlier.latency_ms ?? 0, last.latency_ms),
  };
}

function addUsage(earlier: TokenUsage | null, last: TokenUsage | null): TokenUsage | null {
  if (!earlier || !last) return null;
  return {
    input_tokens: addKnown(earlier.input_tokens, last.input_tokens),
    output_tokens: addKnown(earlier.output_tokens, last.output_tokens),
    total_tokens: earlier.total_tokens + last.total_tokens,
    reasoning_tokens: (earlier.reasoning_tokens ?? 0) + (last.reasoning_tokens ?? 0) || undefined,
  };
}

function addKnown(first: number | null, second: number | null): number | null {
  return first === null || second === null ? null : first + second;
}
