import type * as z from "zod";
import type { CatalogEntry, FrozenEvaluator, Need, Scale } from "../contracts/evaluator.ts";
import type { JudgeQuestion, JudgeReply } from "../contracts/judge.ts";
import type { ScoreDetails } from "../contracts/score-details.ts";
import type { Json, JsonObject } from "../json.ts";
import type { Material } from "./subject.ts";

export type Measurement =
  | { kind: "measured"; value: number; reason: string; details?: ScoreDetails }
  | { kind: "skipped"; missing: string[]; reason: string }
  | Unmeasurable;

export interface Unmeasurable {
  kind: "errored";
  code: string;
  reason: string;
}

/** A question for the judge, and how to read its reply. A reading that errors is asked for once more. */
export interface Inquiry<Reading = Measurement> {
  kind: "inquiry";
  question: JudgeQuestion;
  read(reply: JudgeReply): Reading | Unmeasurable;
}

/** A question whose reading may be the next question. */
export type Inquiries = Inquiry<Measurement | Inquiry>;

export interface EmbeddingInquiry {
  kind: "embedding";
  texts: string[];
  read(vectors: number[][]): Measurement;
}

/** What to send to a team's own scorer, and how to read its reply. */
export interface ScorerRequest {
  kind: "scorer";
  input: Json;
  variables: JsonObject;
  read(body: string): Measurement;
}

export type Evaluation = Measurement | Inquiries | EmbeddingInquiry | ScorerRequest;

/** An evaluator's settings, its `config` parsed by its metric's schema. */
export type MetricSettings<Config> = Pick<
  FrozenEvaluator,
  "extraction_regex" | "eval_prompt" | "expected" | "scale" | "negate"
> & {
  config: Config;
  /** Not yet known while a definition is checked. */
  threshold?: number;
};

/** One type of evaluator. It does no I/O: it measures at once, or says what to ask. */
export interface Metric<Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  category: CatalogEntry["category"];
  /** Raise it only if the metric comes to measure something else. A correction goes in `corrections.ts`. */
  version: number;
  threshold?: number;
  judge?: "chat" | "embedding";
  /** Questions to the judge for each score, if more than one. Each but the last is read as the next. */
  calls?: number;
  /** Another such metric may ask the very same one question, and a run then asks it once for both. */
  sharesQuestion?: boolean;
  needs?: Need[];
  /** Replaces `needs` where they depend on the settings. */
  needsFor?(settings: MetricSettings<z.output<Schema>>): Need[];
  /** What it reads where a case has it, and does without otherwise. */
  alsoReads?: Need[];
  /** Columns and custom output fields that it reads by name. */
  fieldsFor?(settings: MetricSettings<z.output<Schema>>): string[];
  /** It does not read the answer's text, so extracting a final answer would change nothing. */
  ignoresText?: boolean;
  definitionFields?: CatalogEntry["definition_fields"];
  config?: Schema;
  /** Runs when an evaluator is saved. Throws for what the schema cannot refuse. */
  check?(settings: MetricSettings<z.output<Schema>>): { scale?: Scale; threshold?: number; warnings?: string[] };
  evaluate(material: Material, settings: MetricSettings<z.output<Schema>>): Evaluation;
}

export function defineMetric<Schema extends z.ZodObject>(metric: Metric<Schema>): Metric {
  return metric as unknown as Metric;
}

export function measured(value: number, reason: string, details?: ScoreDetails): Measurement {
  return { kind: "measured", value, reason, details };
}

export function skipped(missing: string[], reason: string): Measurement {
  return { kind: "skipped", missing, reason };
}

export function errored(code: string, reason: string): Unmeasurable {
  return { kind: "errored", code, reason };
}

export function unreadable(reason: string): Unmeasurable {
  return errored("judge_reply_unreadable", reason);
}
