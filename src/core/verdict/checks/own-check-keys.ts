import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Case } from "../../contracts/case.ts";
import { EXPECTED_FIELDS } from "../../contracts/constants.ts";
import type { FrozenEvaluator } from "../../contracts/evaluator.ts";
import type { OwnCheckKey } from "../../contracts/verdict.ts";
import { canonicalJson } from "../../json.ts";
import { type OwnCheck, ownChecks } from "../../scoring/checks/list-checks.ts";
import { caseOfTurn } from "../../scoring/checks/turns.ts";
import { expectedFieldOf } from "../../scoring/own-expected.ts";
import { ANY_PLACEHOLDER, cellOf, namesIn } from "../../scoring/placeholders.ts";
import { METRICS } from "../../scoring/registry.ts";

interface Scoring {
  evaluators: FrozenEvaluator[];
  checks?: FrozenEvaluator[];
  judge: { fingerprint: string } | null;
}

/** It is only ever compared with those of one case. */
const KEY_BYTES = 6;
const encoder = new TextEncoder();

/**
 * A case's own checks pair with the baseline's by what they are and what they read, so that their order and their ids
 * can change. Baselines keep these keys, so what goes into them cannot.
 */
export function ownCheckKeys({ evaluators, checks, judge }: Scoring, item: Case): OwnCheckKey[] {
  return ownChecks(evaluators, item, checks).map((check) => {
    const text = canonicalJson(recipeOf(check, item, judge?.fingerprint));
    return { id: check.id, key: bytesToHex(sha256(encoder.encode(text)).subarray(0, KEY_BYTES)) };
  });
}

function recipeOf(check: OwnCheck, whole: Case, judge: string | undefined): unknown[] {
  const scoring = "named" in check ? check.named : check.definition;
  const { type, threshold, extraction_regex = null, eval_prompt = null, expected, negate, uses_pass2 } = scoring;
  const metric = METRICS[type];
  const settings = { config: scoring.config ?? {}, extraction_regex, eval_prompt, expected: expected ?? undefined };
  const inputs = [
    ...(metric.needsFor?.({ ...settings, scale: null }) ?? metric.needs ?? []),
    ...(metric.alsoReads ?? []),
  ];
  const item = check.turn ? caseOfTurn(whole, check.turn) : whole;
  const fields = EXPECTED_FIELDS.filter(
    (field) => inputs.includes(field) && !(expected && field === expectedFieldOf(type)),
  );
  return [
    "named" in check
      ? check.named.fingerprint
      : [type, metric.version, threshold, settings, Boolean(negate), Boolean(uses_pass2)],
    check.turn,
    metric.judge || uses_pass2 ? judge : null,
    fields.map((field) => [
      item[field],
      item.turn_expectations?.flatMap((own, turn) => (own[field] ? [turn, own[field]] : [])),
    ]),
    inputs.includes("retrieval_context") ? item.retrieval_context : null,
    namesIn(canonicalJson(settings), ANY_PLACEHOLDER).map((name) => cellOf(item, name)),
  ];
}
