import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Case } from "../../contracts/case.ts";
import type { ConnectorDefinition } from "../../contracts/connector.ts";
import { EXPECTED_FIELDS } from "../../contracts/constants.ts";
import type { FrozenEvaluator } from "../../contracts/evaluator.ts";
import type { CaseIdentity } from "../../contracts/verdict.ts";
import { columnKey } from "../../datasets/columns/columns.ts";
import { type CaseContent, contentHash } from "../../datasets/import/content-hash.ts";
import { canonicalJson, type Json } from "../../json.ts";
import { connectorVariables } from "../../request/uses.ts";
import { CASE_FIELDS, caseFieldsOf, type Subject, whatIsJudged } from "../../scoring/index.ts";

const SENT_LENGTH = 16;
/** It is only ever compared with one other. */
const READS_LENGTH = 8;
const FIELD_KEYS = CASE_FIELDS.map((field) => [field, columnKey(field)] as const);

/** Baselines keep these hashes, so what goes into them can never change. */
export function caseIdentifier(
  connector: ConnectorDefinition,
  evaluators: FrozenEvaluator[],
): (item: Case) => CaseIdentity {
  const { variables, file_columns } = connectorVariables(connector);
  const sent = [...variables, ...file_columns].map(columnKey);
  const read = evaluators.map((evaluator) => caseFieldsOf(evaluator).map(columnKey).sort().join());
  const readers = [...new Set(read)].filter(Boolean).map((names) => ({ names, keys: new Set(names.split(",")) }));
  const sentKeys = new Set(sent);
  const usedKeys = new Set([...sent, ...readers.flatMap(({ keys }) => [...keys])]);
  return (item) => {
    const { turns } = item;
    const input = item.simulated_user ?? item.input;
    const hashes = new Map(
      readers.map(({ names, keys }) => [names, contentHash({ input: "", ...partOf(item, keys) })]),
    );
    const { variables: usedVariables, files } = partOf(item, usedKeys);
    const hasUnused = Object.keys(usedVariables).length < Object.keys(item.variables).length;
    return {
      sent: contentHash({ input, turns, ...partOf(item, sentKeys) }).slice(0, SENT_LENGTH),
      reads: read.map((names) => hashes.get(names)?.slice(0, READS_LENGTH) ?? ""),
      used: hasUnused ? contentHash({ ...item, variables: usedVariables, files }) : item.content_hash,
    };
  };
}

function partOf(item: Case, keys: Set<string>): Omit<CaseContent, "input"> {
  const among = <Value>(values: Record<string, Value> = {}): Record<string, Value> =>
    keys.size === 0 ? {} : Object.fromEntries(Object.entries(values).filter(([name]) => keys.has(columnKey(name))));
  const part = { variables: among<Json>(item.variables), files: among(item.files) };
  for (const [field, key] of FIELD_KEYS) if (keys.has(key)) Object.assign(part, { [field]: item[field] });
  const read = EXPECTED_FIELDS.filter((field) => keys.has(field));
  const turn_expectations = item.turn_expectations?.map((own) =>
    Object.fromEntries(read.flatMap((field) => (own[field] === undefined ? [] : [[field, own[field]]]))),
  );
  return turn_expectations?.some((own) => Object.keys(own).length > 0) ? { ...part, turn_expectations } : part;
}

/** The same wherever one evaluator, as defined, meets one answer to one case. */
export function reviewKey(evaluator: FrozenEvaluator, sent: string, reads: string, subject: Subject): string {
  const text = canonicalJson([evaluator.id, evaluator.fingerprint, sent, reads, whatIsJudged(evaluator, subject)]);
  // It starts with `sent`, so that a run finds the reviews of a case before it reads any answer.
  return sent + bytesToHex(sha256(new TextEncoder().encode(text)).subarray(0, 12));
}

export function sentOfReview(key: string): string {
  return key.slice(0, SENT_LENGTH);
}
