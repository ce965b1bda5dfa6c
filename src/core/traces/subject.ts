import type { Answer } from "../contracts/answer.ts";
import type { Trace } from "../contracts/trace.ts";
import { sampleSubject } from "../scoring/sample.ts";
import type { Subject } from "../scoring/subject.ts";

export type TraceEvidence = Pick<
  Answer,
  "retrieval_context" | "tool_calls" | "token_usage" | "cost_usd" | "model" | "system_prompt"
>;

/** An empty list is a fact only where the spans would have shown what it lacks. Otherwise it is unknown. */
export function evidenceOf(trace: Trace): TraceEvidence {
  const { spans, retrieval_context, tool_calls, token_usage, cost_usd, model, system_prompt } = trace;
  const showsTools = spans.some(
    ({ tool, type, output_messages }) => tool || type === "agent" || output_messages.length,
  );
  return {
    retrieval_context: spans.some(({ passages }) => passages !== null) ? retrieval_context : null,
    tool_calls: showsTools ? tool_calls : null,
    token_usage,
    cost_usd,
    model,
    system_prompt,
  };
}

/** To an evaluator a trace is a result like any other. `null` if it has no answer. */
export function subjectOf(trace: Trace): Subject | null {
  const { id, input, latency_ms, transcript, error, spans } = trace;
  // A request that went well and recorded an empty output did answer, with nothing.
  const actual_output = trace.actual_output ?? (error === null && spans[0]?.output === "" ? "" : null);
  if (actual_output === null) return null;
  return sampleSubject({
    case: { id, input: input ?? "" },
    answer: { ...evidenceOf(trace), actual_output, latency_ms },
    transcript,
  });
}
