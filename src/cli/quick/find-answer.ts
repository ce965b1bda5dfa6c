import type { QuickEval } from "../../client/quick-eval.ts";
import { type ConnectorDefinition, RESPONSE_FORMATS, type ResponseMapping } from "../../core/contracts/connector.ts";
import { AppError, invalid } from "../../core/errors.ts";
import { answerIn, suggestMapping, testWarnings } from "../../core/quick/mapping.ts";
import type { Extracted } from "../../core/response/extract.ts";
import type { Session } from "../connection/session.ts";
import { note, oneLine, warn } from "../terminal.ts";
import type { QuickOptions } from "./options.ts";

/** Tests the request, and reads its response by the given or suggested format and path. */
export async function findAnswer(
  { api, project }: Session,
  connector: ConnectorDefinition,
  sample: QuickEval["sample"],
  { format: written, answerPath }: QuickOptions,
): Promise<{ response: ResponseMapping; answer: Extracted }> {
  const format = RESPONSE_FORMATS.find((name) => name === written?.toLowerCase());
  if (written && !format)
    throw invalid("unknown_format", `--format ${written}: use one of ${RESPONSE_FORMATS.join(", ")}.`);
  const test = await api.post("/projects/{project}/connectors/test", {
    params: { project },
    body: { connector: { ...connector, response: { format } }, ...sample },
  });
  if (!test.ok && test.error) throw new AppError("unavailable", test.error.code, test.error.message);
  note(`Test: HTTP ${test.status} in ${Math.round(test.latency_ms)} ms`);
  for (const warning of testWarnings(test)) warn(warning);

  const body = test.raw_body ?? "";
  const suggested = await suggestMapping(body, format, test.input);
  const response = { ...suggested, actual_output: answerPath ?? suggested.actual_output };
  const answer = await answerIn(body, response).catch((error) => {
    if (!(error instanceof AppError)) throw error;
    if (error.code.startsWith("stream_")) throw new AppError("unavailable", error.code, error.message);
    if (error.code !== "answer_path_missing") throw error;
  });
  if (!answer || !response.actual_output) {
    const problem = "Nothing in the response looks like an answer. Name its place with --answer-path.";
    throw invalid("answer_path_missing", `${problem} The response was: ${oneLine(body, 500) || "empty"}`);
  }
  note(`Answer at ${oneLine(response.actual_output)}: ${oneLine(answer.actual_output)}`);
  return { response, answer };
}
