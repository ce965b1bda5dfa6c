import type { EvaluatorTrialRequest } from "../contracts/evaluator.ts";
import type { Subject } from "./subject.ts";

export type Sample = Pick<EvaluatorTrialRequest, "case" | "answer" | "transcript">;

/** A subject from as much as someone typed. What they left out is missing, as it would be in a run. */
export function sampleSubject(sample: Sample): Subject {
  return {
    case: { id: "sample", content_hash: "", input: "", variables: {}, ...sample.case },
    answer: {
      refusal: false,
      retrieval_context: null,
      tool_calls: null,
      token_usage: null,
      system_prompt: null,
      model: null,
      trace: null,
      custom: {},
      latency_ms: null,
      first_text_ms: null,
      cost_usd: null,
      ...sample.answer,
    },
    transcript: sample.transcript ?? null,
  };
}
