import type { ResponseFormat, ResponseMapping } from "../contracts/connector.ts";
import type { TestResult } from "../contracts/connector-test.ts";
import { isJsonObject } from "../json.ts";
import { type Extracted, extractAnswer } from "../response/extract.ts";
import { formatHint } from "../response/format-hint.ts";
import { inspectResponse } from "../response/inspect.ts";
import { compileMapping } from "../response/mapping.ts";
import { bodyReader } from "../response/read-body.ts";

const MAPPED_FIELDS = ["actual_output", "retrieval_context", "tools_called", "token_usage", "model"] as const;
const UNFINISHED = /^(?:queued|pending|running|processing|starting|in.progress)$/i;

/** The likeliest format and paths. `actual_output` is left out if nothing looks like an answer. */
export async function suggestMapping(
  body: string,
  format = suggestFormat(body),
  question?: string,
): Promise<ResponseMapping> {
  const mapping: ResponseMapping = { format, custom: {} };
  const { suggestions } = await inspectResponse(mapping, body, question);
  for (const field of MAPPED_FIELDS) mapping[field] = suggestions[field]?.[0]?.path;
  return mapping;
}

/** Prose can look like YAML or key-value lines, and reading it so would drop a part of the answer. */
function suggestFormat(body: string): ResponseFormat {
  const hint = formatHint(body, "auto");
  return hint === "sse" || hint === "ndjson" ? hint : "auto";
}

/** What a run would read from this body. Throws what would be its error. */
export async function answerIn(body: string, mapping: ResponseMapping): Promise<Extracted> {
  const compiled = compileMapping(mapping);
  return extractAnswer((await bodyReader(compiled.format, compiled.dialects))(body), compiled);
}

export function testWarnings({ status, inspection, warnings }: TestResult): string[] {
  const job = "This looks like the start of a job. To wait for its result, set up a connector with polling.";
  const state = isJsonObject(inspection?.document) ? inspection.document.status : undefined;
  return status === 202 || (typeof state === "string" && UNFINISHED.test(state)) ? [job, ...warnings] : warnings;
}
