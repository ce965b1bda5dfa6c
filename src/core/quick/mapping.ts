import type { ConnectorDefinition, ResponseFormat, ResponseMapping } from "../contracts/connector.ts";
import type { TestResult } from "../contracts/connector-test.ts";
import { recordAround } from "../paths/suggest.ts";
import { kindOf, mappingFor, type ReadMapping } from "../protocols/kinds.ts";
import { sendsOnlyDocuments } from "../request/uses.ts";
import { type Extracted, extractAnswer } from "../response/extract.ts";
import { formatHint } from "../response/format-hint.ts";
import { inspectResponse } from "../response/inspect.ts";
import { compileMapping } from "../response/mapping.ts";
import { bodyReader } from "../response/read-body.ts";

const MAPPED_FIELDS = ["actual_output", "retrieval_context", "tools_called", "token_usage", "model"] as const;

/** The likeliest format and paths. `actual_output` is left out if nothing looks like an answer. */
export async function suggestMapping(
  body: string,
  format = suggestFormat(body),
  question?: string,
): Promise<ResponseMapping> {
  return suggestPathsFor<ResponseMapping>({ format, custom: {} }, body, question);
}

async function suggestPathsFor<Mapping extends ReadMapping>(
  base: Mapping,
  body: string,
  question?: string,
): Promise<Mapping> {
  const { suggestions } = await inspectResponse(base, body, question);
  return { ...base, ...Object.fromEntries(MAPPED_FIELDS.map((field) => [field, suggestions[field]?.[0]?.path])) };
}

/** Prose can look like YAML or key-value lines, and reading it so would drop a part of the answer. */
function suggestFormat(body: string): ResponseFormat {
  const hint = formatHint(body, "auto");
  return hint === "sse" || hint === "ndjson" ? hint : "auto";
}

/** What a run would read from this body. Throws what would be its error. */
export async function answerIn(body: string, mapping: ReadMapping): Promise<Extracted> {
  const compiled = compileMapping(mapping);
  return extractAnswer((await bodyReader(compiled.format, compiled.dialects))(body), compiled);
}

/** What to save for a tested connector, and how a run would read it. A protocol settles its own format. */
export async function suggestResponse(
  connector: ConnectorDefinition,
  { raw_body, input }: TestResult,
  choice: { format?: ResponseFormat; path?: string },
): Promise<{ response: ResponseMapping; asRead: ReadMapping }> {
  const settled = kindOf(connector) === "http" ? undefined : mappingFor(connector, connector.response);
  const suggested = await suggestPathsFor<ReadMapping>(
    settled ?? { format: choice.format ?? suggestFormat(raw_body ?? ""), custom: {} },
    raw_body ?? "",
    input,
  );
  const actual_output = (choice.path ?? (await answerPathOf(connector, suggested, raw_body ?? "")))?.trim();
  const format = suggested.format === "events" ? "auto" : suggested.format;
  const response = { ...suggested, format, dialect: undefined, actual_output };
  return { response, asRead: mappingFor(connector, response) };
}

/** A system that is sent only documents answers with all the fields that it read, and not with the one most like prose. */
async function answerPathOf(
  connector: ConnectorDefinition,
  suggested: ReadMapping,
  body: string,
): Promise<string | undefined> {
  const { actual_output: path } = suggested;
  if (!path || !sendsOnlyDocuments(connector)) return path;
  const { format, dialects } = compileMapping(suggested);
  return recordAround((await bodyReader(format, dialects))(body).root, path) ?? path;
}
