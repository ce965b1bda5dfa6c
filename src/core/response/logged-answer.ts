import type { Answer, Message } from "../contracts/answer.ts";
import type { Case } from "../contracts/case.ts";
import type { Failure } from "../contracts/common.ts";
import { type ResponseMapping, responseMappingSchema, type StandardField } from "../contracts/connector.ts";
import { columnKey } from "../datasets/columns/columns.ts";
import { contentHash } from "../datasets/import/content-hash.ts";
import { tryParseExact, type Value } from "../exact-json.ts";
import { asText, type Json } from "../json.ts";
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
    if (output === "") return { item, answer: null, transcript: null };

    const replies = repliesOf(item, output);
    const root = {
      actual_output: replies?.at(-1) ?? asText(output),
      tools_called: listIn(logged.get("tools_called")),
      source_ids: listIn(logged.get("source_ids")),
      token_usage: parsed(logged.get("token_usage")),
      model: logged.get("model") ?? null,
    };
    const [latency_ms = null, cost_usd = null] = FIGURES.map((name) => figureIn(logged.get(name)));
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
  if (Array.isArray(list) && list.length === turns?.length) return list.map((reply) => asText(reply as Json));
  return turns?.length === 1 ? [asText(output)] : null;
}

/** A CSV file has only text. */
function parsed(cell: Json = null): Value {
  return typeof cell === "string" && /^\s*[[{]/.test(cell) ? (tryParseExact(cell) ?? cell) : cell;
}

function listIn(cell: Json | undefined): Value {
  const value = parsed(cell);
  return typeof value === "string" ? value.split(/[,;|\n]/).flatMap((name) => name.trim() || []) : (value ?? []);
}

function figureIn(cell: Json = null): number | null {
  const figure = typeof cell === "string" && cell.trim() !== "" ? Number(cell) : cell;
  return typeof figure === "number" && figure >= 0 && Number.isFinite(figure) ? figure : null;
}
