import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { asText } from "../../../../src/core/json.ts";

/** Plain text for an issue tracker, with a link back to the result. */
export function bugReport(run: Run, result: ResultDetail, link: string, answerBefore?: string | null): string {
  const failures = Object.entries(result.scores).filter(([, { status }]) => status === "failed");
  const parts: [name: string, text: string | null | undefined][] = [
    ["Input", asText(result.input)],
    ["Expected", result.expected_output],
    ["Request", requestText(result)],
    ["Answer before", answerBefore],
    ["Answer", result.actual_output],
    ["Error", result.error?.message],
    ...failures.map(([id, { reason, review }]): [string, string] => [
      `Failed ${run.evaluators.find((evaluator) => evaluator.id === id)?.name ?? id}`,
      review ? `Reviewed by ${review.reviewer}. ${review.note}`.trim() : reason,
    ]),
  ];
  const lines = parts.filter(([, text]) => typeof text === "string").map(([name, text]) => `${name}: ${text}`);
  return [`${result.case_id} in run #${run.number} of ${run.suite.name}`, ...lines, link].join("\n\n");
}

/** The first one, as it was stored: with its secrets masked. */
function requestText({ exchanges }: ResultDetail): string | undefined {
  const request = exchanges[0]?.request;
  return request ? `${request.method} ${request.url}\n${request.body ?? ""}`.trim() : undefined;
}
