import type { InferSelectModel, Table } from "drizzle-orm";
import type { Exchange, Message } from "../../../core/contracts/answer.ts";
import type { Captured } from "../../../core/contracts/connector-test.ts";
import type { Simulation } from "../../../core/contracts/result.ts";
import type { JudgeCall, Score } from "../../../core/contracts/score.ts";
import type { Subject } from "../../../core/scoring/index.ts";
import type { Progress } from "./progress.ts";
import type { results } from "./schema.ts";

/** One of our own records as JSON, deflated JSON or, if it is too large for a row, a pointer to it in R2. */
export type Packed<Value> = string & { readonly packs?: Value };

/** What the endpoint has said so far. */
export interface AnswerRecord {
  answer: Subject["answer"];
  /** `null` unless the case is a conversation. */
  transcript: Message[] | null;
  /** What the next turn may quote of this one. */
  previous: Captured | null;
  /** Set once a simulated user has ended the conversation. */
  simulation?: Simulation;
  /** The traces of its turns, for as long as what they show has yet to be read into the answer. */
  awaits?: { traces: string[]; since: number };
}

export interface Extraction {
  text: string;
  judge_calls: JudgeCall[];
}

/** A score in its result's row. If `abridged`, the whole of it is an attachment. */
export type KeptScore = Score & { abridged?: true };
export type KeptScores = Record<string, KeptScore>;

export interface Attachment {
  name: string;
  body: Packed<Exchange | Score | Extraction>;
}

export const ATTACHMENT = { exchange: "exchange:", score: "score:", extraction: "extraction" } as const;

/** How much of an input or an answer is kept beside its row, for previews and for a search to try first. */
export const SEARCHED_LENGTH = 2_000;

/** One step of one result, with all that a Caller needs to take it. */
export interface Task {
  id: number;
  progress: Progress;
  /** The case, as JSON. */
  case: string;
  reply: Packed<AnswerRecord> | null;
  extraction: Packed<Extraction> | null;
  bypassCache: boolean;
}

/** What a result's row has of its answer. */
interface Summary {
  output: string;
  latency_ms: number | null;
  tokens: number | null;
  cost_usd: number | null;
}

export function summaryOf({ actual_output, latency_ms, token_usage, cost_usd }: AnswerRecord["answer"]): Summary {
  return {
    output: actual_output.slice(0, SEARCHED_LENGTH),
    latency_ms,
    tokens: token_usage?.total_tokens ?? null,
    cost_usd,
  };
}

/** What a task adds to its result. */
export interface Changes {
  reply?: Packed<AnswerRecord>;
  /** Set with the last answer. */
  summary?: Summary;
  scores?: KeptScores;
  /** `null` when a judge was asked whose price is unknown. */
  judgeCost?: number | null;
  attachments: Attachment[];
}

/** Under the columns' own names, as SQL gives it. Queries that run for each result skip Drizzle's builder, for speed. */
type RowOf<Of extends Table> = InferSelectModel<Of, { dbColumnNames: true }>;

export type ResultRecord = Omit<RowOf<typeof results>, "reply" | "attached"> & { reply: Packed<AnswerRecord> | null };

/** A result as it leaves the Run object, still packed. */
export type StoredResult = ResultRecord & { case: string; attachments: Attachment[] };

export function parseOptional<Value>(json: string | null): Value | null {
  return json === null ? null : JSON.parse(json);
}
