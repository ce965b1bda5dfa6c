import { type ParsedTokenInfo, Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import type * as z from "zod";
import {
  BASELINE_FORMAT,
  BASELINE_VERSION,
  type BaselineHeader,
  baselineHeaderSchema,
  type CaseRecord,
  caseRecordSchema,
} from "../../contracts/baseline.ts";
import { AppError, invalid, messageOf, tooLarge } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { jsonWithList } from "../../reports/json.ts";
import { counted, formatCount, shortened } from "../../text.ts";
import { validate } from "../../validation/validate.ts";

const HEADER_KEYS = ["format", "version", ...Object.keys(baselineHeaderSchema.shape)];
const MAKE_ONE = "Write one with: plumbline approve RUN --output FILE";
/** The parser is fed this much at a time, so that an oversized value is refused before it is built. */
const SLICE_LENGTH = 16_000;

export function writeBaselineFile(
  header: BaselineHeader,
  records: AsyncIterable<CaseRecord> | Iterable<CaseRecord>,
): AsyncGenerator<string> {
  const head = { format: BASELINE_FORMAT, version: BASELINE_VERSION, ...baselineHeaderSchema.parse(header) };
  return jsonWithList(head, "cases", portable(records));
}

/** In one order of keys, so that approving again changes only the lines of cases that changed. */
async function* portable(records: AsyncIterable<CaseRecord> | Iterable<CaseRecord>): AsyncGenerator<CaseRecord> {
  for await (const record of records) yield caseRecordSchema.parse(record);
}

/** Reads the file as a stream, in whatever layout and key order a formatter has left it. */
export class BaselineFileReader {
  private readonly tokenizer = new Tokenizer();
  private readonly parser = new TokenParser({ paths: ["$.*", "$.cases.*"], keepStack: false });
  private readonly fields = new Map<unknown, unknown>();
  private readonly ids = new Set<string>();
  /** The first case with each number of values. */
  private readonly widths = new Map<number, string>();
  private readonly ready: CaseRecord[] = [];
  private sinceValue = 0;
  private hasCases = false;
  /** A comma that waits for the next token. */
  private comma: ParsedTokenInfo | null = null;

  constructor() {
    // Deleting the last case's line leaves a comma before the bracket.
    this.tokenizer.onToken = (token) => {
      if (this.comma && token.token !== TokenType.RIGHT_BRACKET) this.parser.write(this.comma);
      this.comma = token.token === TokenType.COMMA ? token : null;
      if (!this.comma) this.parser.write(token);
    };
    this.parser.onValue = ({ key, value, stack }) => {
      this.sinceValue = 0;
      if (stack.length > 1) this.addCase(value);
      else if (key === "cases") this.hasCases = Array.isArray(value);
      else if (HEADER_KEYS.includes(String(key))) this.addField(key, value);
    };
  }

  async *records(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<CaseRecord> {
    const decoder = new TextDecoder();
    for await (const chunk of bytes) {
      for (let start = 0; start < chunk.length; start += SLICE_LENGTH) {
        this.feed(decoder.decode(chunk.subarray(start, start + SLICE_LENGTH), { stream: true }));
        yield* this.ready.splice(0);
      }
    }
  }

  /** Call once `records` has ended. Until this returns, the records are not known to make a baseline. */
  header(): BaselineHeader {
    if (!this.fields.has("format") || !this.fields.has("version")) throw notABaseline();
    if (!this.parser.isEnded) throw damaged("it ends before its last bracket");
    if (!this.hasCases) throw damaged("it has no list of cases");
    // Counted afresh, since deleting a case's line is a fair way to stop comparing it.
    const header = checked(baselineHeaderSchema, { ...Object.fromEntries(this.fields), case_count: this.ids.size }, "");
    const expected = header.scoring.evaluators.length;
    for (const [width, id] of this.widths) {
      if (width !== expected)
        throw damaged(`case "${id}" has ${counted(width, "value")} for ${counted(expected, "evaluator")}`);
    }
    return header;
  }

  private feed(text: string): void {
    this.sinceValue += text.length;
    if (this.sinceValue > LIMITS.requestBytes) throw notABaseline();
    try {
      this.tokenizer.write(text);
    } catch (error) {
      if (error instanceof AppError) throw error;
      const place = this.ids.size > 0 ? ` after case ${formatCount(this.ids.size)}` : "";
      const fault = `it is not valid JSON${place} (${shortened(messageOf(error), 100)})`;
      throw this.fields.size + this.ids.size === 0 ? notABaseline() : damaged(fault);
    }
  }

  private addField(key: unknown, value: unknown): void {
    if (key === "format" && value !== BASELINE_FORMAT) throw notABaseline(value === "plumbline-report");
    this.fields.set(key, value);
    const version = this.fields.get("version");
    if (this.fields.has("format") && version !== undefined && version !== BASELINE_VERSION) throw otherVersion();
  }

  private addCase(value: unknown): void {
    if (this.ids.size >= LIMITS.cases) {
      throw tooLarge("too_many_cases", `A baseline holds at most ${counted(LIMITS.cases, "case")}.`);
    }
    const record = checked(caseRecordSchema, value, `cases[${this.ids.size}], `);
    if (this.ids.has(record.id)) throw damaged(`case "${record.id}" is in it twice`);
    this.ids.add(record.id);
    for (const cells of [record.values, record.checks, record.means, record.reads]) {
      if (cells && !this.widths.has(cells.length)) this.widths.set(cells.length, record.id);
    }
    this.ready.push(record);
  }
}

function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, place: string): z.output<Schema> {
  try {
    return validate(schema, value);
  } catch (error) {
    throw damaged(place + messageOf(error).split("\n")[0]?.replace(/\.$/, ""));
  }
}

function notABaseline(isReport = false): AppError {
  return invalid(
    "not_a_baseline",
    `This is ${isReport ? "a run's report, " : ""}not a baseline file in UTF-8. ${MAKE_ONE}`,
  );
}

function otherVersion(): AppError {
  const message = `This baseline file is not of version ${BASELINE_VERSION}. Upgrade Plumbline, or approve a run with this release.`;
  return invalid("unsupported_version", message);
}

function damaged(fault: string): AppError {
  return invalid("invalid_baseline", `The baseline file is damaged: ${fault}. Restore it, or approve a run again.`);
}
