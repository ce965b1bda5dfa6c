import { type Learning, learnConnector } from "../../client/learn-connector.ts";
import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import { RESPONSE_FORMATS } from "../../core/contracts/constants.ts";
import { AppError, invalid } from "../../core/errors.ts";
import { answerIn, suggestResponse } from "../../core/quick/mapping.ts";
import type { Extracted } from "../../core/response/extract.ts";
import type { Session } from "../connection/session.ts";
import { note, oneLine, warn } from "../terminal.ts";
import type { QuickOptions } from "./options.ts";

/** Tests the request, and completes its connector with the given or suggested format and path. */
export async function findAnswer(
  { api, project }: Session,
  learning: Learning,
  { format: written, answerPath, tool }: QuickOptions,
): Promise<{ connector: ConnectorDefinition; answer: Extracted }> {
  const format = RESPONSE_FORMATS.find((name) => name === written?.toLowerCase());
  if (written && !format)
    throw invalid("unknown_format", `--format ${written}: use one of ${RESPONSE_FORMATS.join(", ")}.`);
  const given = { ...learning.connector, tool, response: { format: format ?? "auto", custom: {} } };
  const { connector, test, tools, notes } = await learnConnector(api, project, { ...learning, connector: given });
  for (const found of notes) note(oneLine(found, 500));
  if (!test) {
    const names = oneLine(tools.map(({ name }) => name).join(", "), 2_000) || "none";
    throw invalid("tool_not_found", `Say which tool to ask, with --tool. The server has ${names}.`);
  }
  if (!test.ok && test.error) throw new AppError("unavailable", test.error.code, test.error.message);
  note(`Test: HTTP ${test.status} in ${Math.round(test.latency_ms)} ms`);
  for (const warning of test.warnings) warn(warning);

  const body = test.raw_body ?? "";
  const { response, asRead } = await suggestResponse(connector, test, { format, path: answerPath });
  const answer = await answerIn(body, asRead).catch((error) => {
    if (!(error instanceof AppError)) throw error;
    if (error.code.startsWith("stream_")) throw new AppError("unavailable", error.code, error.message);
    if (error.code !== "answer_path_missing" && response.actual_output) throw error;
  });
  if (!answer || !response.actual_output) {
    const problem = "Nothing in the response looks like an answer. Name its place with --answer-path.";
    throw invalid("answer_path_missing", `${problem} The response was: ${oneLine(body, 500) || "empty"}`);
  }
  note(`Answer at ${oneLine(response.actual_output)}: ${oneLine(answer.actual_output)}`);
  return { connector: { ...connector, response }, answer };
}
