// An evaluator's `expected`, which stands in for a column of the case.
import type { ExpectedField } from "../contracts/case.ts";
import type { EvaluatorType, FrozenEvaluator } from "../contracts/evaluator.ts";
import { FIELD_READERS } from "../datasets/cells/fields.ts";
import type { Subject } from "./subject.ts";

export function expectedFieldOf(type: EvaluatorType): ExpectedField {
  if (type === "tool_correctness") return "expected_tools";
  return type === "retrieval" ? "expected_sources" : "expected_output";
}

export function withExpected(subject: Subject, { type, expected = "" }: FrozenEvaluator): Subject {
  const field = expectedFieldOf(type);
  const turn_expectations = subject.case.turn_expectations?.map((own) => ({ ...own, [field]: undefined }));
  return { ...subject, case: { ...subject.case, turn_expectations, [field]: FIELD_READERS[field](expected) } };
}
