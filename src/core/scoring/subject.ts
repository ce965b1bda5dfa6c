import type { Answer, Message } from "../contracts/answer.ts";
import type { Case, ToolCall } from "../contracts/case.ts";
import type { Need } from "../contracts/evaluator.ts";
import { asText } from "../json.ts";

/** What is scored: one answer to one case. */
export interface Subject {
  case: Case;
  /** Only a typed sample has no latency. */
  answer: Omit<Answer, "latency_ms"> & { latency_ms: number | null };
  /** Every turn of a conversation, the last answer included. */
  transcript: Message[] | null;
  /** The final answer, once a judge has extracted it for the evaluators with `uses_pass2`. */
  extracted?: string;
}

/** A subject as metrics read it. What it lacks is empty; a metric that needs it is skipped before it looks. */
export interface Material {
  input: string;
  answer: string;
  expected: string;
  passages: string[];
  toolCalls: ToolCall[];
  transcript: Message[];
  subject: Subject;
}

export function materialOf(subject: Subject, answer: string): Material {
  return {
    input: asText(subject.case.input),
    answer,
    expected: subject.case.expected_output ?? "",
    passages: subject.answer.retrieval_context ?? subject.case.retrieval_context ?? [],
    toolCalls: subject.answer.tool_calls ?? [],
    transcript: subject.transcript ?? [],
    subject,
  };
}

/** An empty list in a response is a fact about the system, so it is scored: nothing was retrieved, or called. */
export const NEEDS: Record<Need, { isMet(subject: Subject): boolean; fix: string }> = {
  expected_output: {
    isMet: (subject) => Boolean(subject.case.expected_output?.trim()),
    fix: "Fill the dataset's expected_output column.",
  },
  retrieval_context: {
    isMet: (subject) => subject.answer.retrieval_context !== null || Boolean(subject.case.retrieval_context?.length),
    fix: "Set the connector's retrieval_context path, or fill a dataset column of that name.",
  },
  tools_called: {
    isMet: (subject) => subject.answer.tool_calls !== null,
    fix: "Set the connector's tools_called path.",
  },
  expected_tools: {
    isMet: (subject) => subject.case.expected_tools !== undefined,
    fix: "Fill the dataset's expected_tools column.",
  },
  transcript: {
    isMet: (subject) => Boolean(subject.transcript?.length),
    fix: "Fill the dataset's turns column.",
  },
  cost: {
    isMet: (subject) => subject.answer.cost_usd !== null,
    fix: "The response must give its model and token usage, and the project a price for that model.",
  },
};
