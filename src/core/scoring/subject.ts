import type { Answer, Message } from "../contracts/answer.ts";
import type { Case, ToolCall } from "../contracts/case.ts";
import type { Need } from "../contracts/evaluator.ts";
import { asText } from "../json.ts";
import { allowedAnswers, hasExpected } from "./expected-answers.ts";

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

/** An answer, and the expected answers of which any one is right for it. */
export interface Expectation {
  /** From 1, where a conversation has an expected answer for each turn. */
  turn?: number;
  answer: string;
  alternatives: string[];
}

/** A subject as metrics read it. What it lacks is empty; a metric that needs it is skipped before it looks. */
export interface Material {
  input: string;
  answer: string;
  /** The expected output for a judge to read: the one answer, or a choice of them, said in words. */
  expected: string;
  /** The expected answers of which any one is right for `answer`. */
  alternatives: string[];
  /** One, or one for each turn that has an expected answer. */
  expectations: Expectation[];
  /** What the system said in the turns before the last. */
  earlierAnswers: string[];
  passages: string[];
  toolCalls: ToolCall[];
  transcript: Message[];
  subject: Subject;
}

export function materialOf(subject: Subject, answer: string): Material {
  const said = (subject.transcript ?? []).filter(({ role }) => role === "assistant").map(({ content }) => content);
  const earlierAnswers = said.slice(0, -1);
  const allowed = allowedAnswers(subject.case, [...earlierAnswers, answer], said.length || subject.case.turns?.length);
  const answers = [...(allowed.length > 1 ? earlierAnswers : []), answer];
  const expectations = allowed.flatMap((alternatives, index) => {
    // Without a transcript, only the last turn's answer is known.
    const given = answers[index - allowed.length + answers.length];
    const turn = allowed.length > 1 ? index + 1 : undefined;
    return given === undefined || alternatives.length === 0 ? [] : [{ turn, answer: given, alternatives }];
  });
  const alternatives = allowed.at(-1) ?? [];
  return {
    input: (subject.case.simulated_user && subject.transcript?.at(-2)?.content) ?? asText(subject.case.input),
    answer,
    expected: inWords(alternatives),
    alternatives,
    expectations,
    earlierAnswers,
    passages: subject.answer.retrieval_context ?? subject.case.retrieval_context ?? [],
    toolCalls: subject.answer.tool_calls ?? [],
    transcript: subject.transcript ?? [],
    subject,
  };
}

/** The expected output of the last answer, as it was written. */
export function writtenExpected({ case: scored }: Subject): string {
  return scored.turn_expectations?.at(-1)?.expected_output ?? scored.expected_output ?? "";
}

function inWords(alternatives: string[]): string {
  if (alternatives.length < 2) return alternatives[0] ?? "";
  return ["Any one of these is right:", ...alternatives.map((text) => `- ${text}`)].join("\n");
}

/** An empty list in a response is a fact about the system, so it is scored: nothing was retrieved, or called. */
export const NEEDS: Record<Need, { isMet(subject: Subject): boolean; fix: string }> = {
  expected_output: {
    isMet: (subject) => hasExpected(subject.case, "expected_output"),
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
    isMet: (subject) => hasExpected(subject.case, "expected_tools"),
    fix: "Fill the dataset's expected_tools column.",
  },
  source_ids: {
    isMet: ({ answer }) => [answer, ...(answer.turns ?? [])].some((each) => each?.source_ids),
    fix: "Set the connector's source_ids path.",
  },
  expected_sources: {
    isMet: (subject) => hasExpected(subject.case, "expected_sources"),
    fix: "Fill the dataset's expected_sources column.",
  },
  transcript: {
    isMet: (subject) => Boolean(subject.transcript?.length),
    fix: "Fill the dataset's turns column, or its goal column for a simulated user.",
  },
  cost: {
    isMet: (subject) => subject.answer.cost_usd !== null,
    fix: "The response must give its model and token usage, and the project a price for that model.",
  },
};
