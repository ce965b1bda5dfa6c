import type { Answer, Message } from "../contracts/answer.ts";
import type { Case } from "../contracts/case.ts";
import type { Failure } from "../contracts/common.ts";
import { type ResponseMapping, responseMappingSchema, type StandardField } from "../contracts/connector.ts";
import { badCell } from "../datasets/cells/cell-error.ts";
import { isBlank, structureIn, toList } from "../datasets/cells/cell-types.ts";
import { columnKey } from "../datasets/columns/columns.ts";
import { contentHash } from "../datasets/import/content-hash.ts";
import { located } from "../datasets/import/row-to-case.ts";
import { asText, type Json } from "../json.ts";
import { parseAmount } from "../scoring/text/amounts.ts";
import { extractAnswer } from "./extract.ts";
import { compileMapping } from "./mapping.ts";
import { splitReasoning } from "./reasoning-tags.ts";

/** The columns that hold what a system said, named as a connector's paths are. */
const FIELDS = [
  "actual_output",
  "tools_called",
  "source_ids",
  "token_usage",
  "model",
] as const satisfies StandardField[];
const FIGURES = ["latency_ms", "cost_usd"] as const;
export const LOGGED_COLUMNS: string[] = [...FIELDS, ...FIGURES];

export const NO_LOGGED_ANSWER: Failure = {
  code: "answer_missing",
  message: "This case's actual_output is empty, and the suite has no connector to ask.",
};

export interface LoggedCase {
  /** Without what was logged, so that it is the same case whatever was answered. */
  item: Case;
  /** `null` if the case has none. */
  answer: (Omit<Answer, "latency_ms"> & { latency_ms: number | null }) | null;
  transcript: Message[] | null;
}

/** The paths that a dataset with these columns supplies. */
export function loggedMapping(columns: string[]): ResponseMapping {
  const keys = columns.map(columnKey);
  return responseMappingSchema.parse(
    Object.fromEntries(FIELDS.filter((name) => keys.includes(name)).map((name) => [name, name])),
  );
}

/** Parts each case from the answer that it holds, which is read as a reply of that shape would be. */
export function loggedCaseReader(mapping: ResponseMapping): (written: Case) => LoggedCase {
  const compiled = compileMapping(mapping);
  return ({ retrieval_context, ...written }) => {
    const cells = Object.entries(written.variables);
    const logged = new Map(cells.map(([name, value]) => [columnKey(name), value]));
    const asked = {
      ...written,
      variables: Object.fromEntries(cells.filter(([name]) => !LOGGED_COLUMNS.includes(columnKey(name)))),
    };
    const item = { ...asked, content_hash: contentHash(asked) };
    const output = logged.get("actual_output") ?? "";
    const replies = repliesOf(item, output);
    const last = replies ? replies.at(-1) : output;
    if (isBlank(last)) return { item, answer: null, transcript: null };

    const read = <Value>(column: string, reader: (cell: Json) => Value): Value => {
      try {
        return reader(logged.get(column) ?? null);
      } catch (error) {
        throw located(error, `Case ${JSON.stringify(item.id)}, column "${column}"`);
      }
    };
    const root = {
      actual_output: asText(last ?? ""),
      tools_called: read("tools_called", listIn),
      source_ids: read("source_ids", listIn),
      token_usage: read("token_usage", parsed),
      model: logged.get("model") ?? null,
    };
    const [latency_ms = null, cost_usd = null] = FIGURES.map((name) => read(name, figureIn));
    const extracted = extractAnswer({ body: "", root }, compiled);
    const answer = {
      ...extracted,
      retrieval_context: retrieval_context ?? null,
      latency_ms,
      first_text_ms: null,
      cost_usd,
    };
    const transcript = item.turns?.flatMap((content, turn): Message[] => [
      { role: "user", content },
      { role: "assistant", content: splitReasoning(replies?.[turn] ?? "").answer },
    ]);
    return { item, answer, transcript: replies && transcript ? transcript : null };
  };
}

/** A conversation's answer for each turn, if it has them. Else what is logged is the last answer. */
function repliesOf({ turns }: Case, output: Json): string[] | null {
  const list = turns && parsed(output);
  if (Array.isArray(list) && list.length === turns?.length) return list.map((reply) => asText(reply ?? ""));
  return turns?.length === 1 ? [asText(output)] : null;
}

/** A CSV file has only text. */
function parsed(cell: Json): Json {
  return typeof cell === "string" && /^\s*[[{]/.test(cell) ? (structureIn(cell) ?? cell) : cell;
}

function listIn(cell: Json): Json[] {
  return toList(parsed(cell) ?? "", (text) => text.split(/[,;|\n]/).flatMap((name) => name.trim() || []));
}

/** A cell such as "N/A" says that nothing was measured. Taking "1,200" for that would let the slowest answers pass. */
function figureIn(cell: Json): number | null {
  const text = asText(cell ?? "").trim();
  if (!/\p{Nd}/u.test(text)) return null;
  const amount = parseAmount(text.replace(/ms$/i, ""));
  if (!amount) throw badCell(cell, "is not a number. Write milliseconds or dollars, as in 1200 or 0.002.");
  return amount.value >= 0 ? amount.value : null;
}
