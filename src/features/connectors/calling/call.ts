import type { Answer, Exchange } from "../../../core/contracts/answer.ts";
import type { DocumentRef } from "../../../core/contracts/case.ts";
import type { Captured, Conversation } from "../../../core/contracts/connector-test.ts";
import type { Json, JsonObject } from "../../../core/json.ts";
import type { StepValues } from "../../../core/request/values.ts";
import type { Fault } from "../../../core/response/classify-status.ts";
import type { BodyClaim } from "../../../platform/outbound/body-budget.ts";

/** One case, or one turn of it. */
export interface ConnectorCall {
  input: Json;
  variables: JsonObject;
  /** Those of them that the suite stores encrypted, if it is not the suite that chooses the host. */
  guardedVariables?: string[];
  files?: Record<string, DocumentRef[]>;
  /** `messages` are the earlier turns; `previous` is the last turn's `captured`, or `null` on the first. */
  conversation: Conversation;
  /** Set for a connector that has steps. */
  steps?: StepValues;
  idempotencyKey: string;
  signal?: AbortSignal;
  claim?: BodyClaim;
}

/** A job at the endpoint. Runs store it, so that a restart goes on polling. */
export type Job = {
  /** What the status URL takes from the first response. */
  response: Captured;
  /** What the next turn takes from it. */
  previous: Captured;
  started_at: number;
  deadline: number;
  /** Since when the status URL has not been found. */
  missing_since?: number;
};

export type Progress =
  { kind: "answered"; answer: Answer; captured: Captured } | { kind: "pending"; job: Job; wait_ms: number } | Fault;

interface OnWire {
  exchange: Exchange;
  /** Of the steps that came before it. */
  stepExchanges?: Exchange[];
}

/** Secrets are masked in every part of it. */
export type CallOutcome = Progress & OnWire;

export type FailedCall = Fault & OnWire;
