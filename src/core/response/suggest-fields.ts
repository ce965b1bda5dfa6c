import type { StandardField } from "../contracts/connector.ts";
import type { Suggestion } from "../contracts/connector-test.ts";
import { isFields } from "../exact-json.ts";
import { parsePath } from "../paths/parse.ts";
import { isQuestion, suggestPaths } from "../paths/suggest.ts";
import { answerText } from "./answer-text.ts";
import { type Reading, readPath } from "./reading.ts";
import { piecePaths } from "./streams/find-piece.ts";

/** Likely paths for a field, best first. An answer path never holds the `question` that was asked. */
export function suggestField(reading: Reading, field: StandardField, question?: string): Suggestion[] {
  const { root, stream } = reading;
  if (!stream || !isFields(stream.fields)) return suggestPaths(root, field, question);
  const { events, ...joined } = stream.fields;
  // A joined stream's own fields are better than any of its events.
  if (joined.content !== undefined) {
    const own = suggestPaths(joined, field, question);
    // A lone frame is the reply, and has its passages and tools beside the answer.
    const last = reading.fallbacks?.at(-1);
    return field !== "actual_output" && last && stream.dialect === "json"
      ? [...suggestPaths(last, field), ...own]
      : own;
  }
  const inEvents = suggestPaths(root, field, question);
  if (field !== "actual_output" || !Array.isArray(events)) return inEvents;
  const pieces = piecePaths(events).map((source) => {
    const path = parsePath(source);
    return { path: source, preview: answerText(readPath(reading, path) ?? "", reading, path) ?? "" };
  });
  const answers = pieces.filter(({ preview }) => !isQuestion(preview, question));
  return [...answers.map(({ path, preview }) => ({ path, preview: preview.slice(0, 200) })), ...inEvents];
}
