import { reportedVerdict } from "../verdict/reported-verdict.ts";
import type { ComparisonSource, RunSource } from "./source.ts";

const VERSION = 1;

export function runJson({ run, breakdowns, results }: RunSource): AsyncGenerator<string> {
  const head = { format: "plumbline-report", version: VERSION, run, verdict: reportedVerdict(run), breakdowns };
  return jsonWithList(head, "results", results());
}

export function comparisonJson({ comparison, cases }: ComparisonSource): AsyncGenerator<string> {
  return jsonWithList({ format: "plumbline-comparison", version: VERSION, ...comparison }, "cases", cases());
}

/** `head` with one more key, whose items come one to a line, so that the file diffs well. */
export async function* jsonWithList(
  head: object,
  key: string,
  items: AsyncIterable<object> | Iterable<object>,
): AsyncGenerator<string> {
  yield JSON.stringify({ ...head, [key]: [] }, null, 2).slice(0, -"]\n}".length);
  let separator = "";
  for await (const item of items) {
    yield `${separator}\n    ${JSON.stringify(item)}`;
    separator = ",";
  }
  yield "\n  ]\n}\n";
}
