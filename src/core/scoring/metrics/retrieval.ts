import * as z from "zod";
import { counted } from "../../text.ts";
import { overTurns } from "../checks/turns.ts";
import { defineMetric, type Measurement, measured, skipped } from "../metric.ts";
import { gradesOf, plainSourceId } from "../source-grades.ts";
import type { Subject } from "../subject.ts";
import { excerpt, quotedList } from "../text/wording.ts";

interface Ranking {
  /** The grade of each retrieved source down to k, which is 0 for one that is not relevant. */
  gains: number[];
  /** The grade of every relevant source, highest first. */
  ideal: number[];
  k: number | undefined;
}

const SHOWN_SOURCES = 20;

/** As trec_eval defines them. */
const MEASURES = {
  recall: { name: "Recall", of: ({ gains, ideal }) => ranksOf(gains).length / ideal.length },
  precision: { name: "Precision", of: ({ gains, k }) => ranksOf(gains).length / (k ?? (gains.length || 1)) },
  hit: { name: "Hit", of: ({ gains }) => Number(ranksOf(gains).length > 0) },
  mrr: { name: "Reciprocal rank", of: ({ gains }) => 1 / (ranksOf(gains)[0] ?? Infinity) },
  ndcg: { name: "nDCG", of: ({ gains, ideal, k }) => discounted(gains) / discounted(ideal.slice(0, k)) },
  map: {
    name: "Average precision",
    of: ({ gains, ideal }) => ranksOf(gains).reduce((sum, rank, index) => sum + (index + 1) / rank, 0) / ideal.length,
  },
} satisfies Record<string, { name: string; of(ranking: Ranking): number }>;

export const retrieval = defineMetric({
  name: "Retrieval",
  description: "Whether the expected sources were retrieved, and how high: recall, precision, hit, MRR, nDCG or MAP.",
  category: "retrieval",
  version: 1,
  threshold: 1,
  needs: ["source_ids", "expected_sources"],
  ignoresText: true,
  config: z.object({
    measure: z.enum(["recall", "precision", "hit", "mrr", "ndcg", "map"]).default("recall").meta({
      title: "Measure",
      description: "recall wants every expected source and hit any one. mrr, ndcg and map reward a high rank.",
    }),
    k: z.int().min(1).optional().meta({ title: "Top k", description: "How many sources count. Left empty, all do." }),
  }),
  // Only a perfect ranking reaches 1 in the others.
  check: ({ config }) => (config.measure === "recall" || config.measure === "hit" ? {} : { threshold: 0.5 }),
  evaluate: ({ subject }, { config }) => overTurns(subject, "expected_sources", (part) => rank(part, config)),
});

function rank(subject: Subject, { measure, k }: { measure: keyof typeof MEASURES; k?: number }): Measurement {
  const grades = gradesOf(subject.case.expected_sources ?? []);
  if (grades.size === 0) return skipped(["expected_sources"], "No source is relevant to this case.");

  // Several passages of one document are one source, at the rank of the first.
  const retrieved = [...new Set(subject.answer.source_ids?.map(plainSourceId))];
  const counting = retrieved.slice(0, k);
  const gains = counting.map((id) => grades.get(id) ?? 0);
  const value = MEASURES[measure].of({ gains, ideal: [...grades.values()].sort((a, b) => b - a), k });

  const ranks = new Map(retrieved.map((id, index) => [id, index + 1]));
  const sources = [...grades].map(([id, grade]) => ({ id: excerpt(id), grade, rank: ranks.get(id) ?? null }));
  const missed = sources.filter(({ rank }) => rank === null || rank > counting.length).map(({ id }) => id);
  const found = ranksOf(gains);
  const among = k ? `the top ${k}` : `the ${retrieved.length} retrieved`;
  const reason = [
    `${MEASURES[measure].name}${k ? ` at ${k}` : ""} is ${Number(value.toFixed(3))}.`,
    `Found ${found.length} of ${counted(grades.size, "expected source")} in ${among}${found[0] ? `, the first at rank ${found[0]}` : ""}.`,
    ...(missed.length > 0 ? [`Missing: ${quotedList(missed)}.`] : []),
    // Seen side by side, ids that are only spelled differently give themselves away.
    ...(found.length === 0 && counting.length > 0 ? [`Retrieved: ${quotedList(counting)}.`] : []),
  ].join(" ");
  return measured(value, reason, { kind: "sources", k: k ?? null, sources: sources.slice(0, SHOWN_SOURCES) });
}

function ranksOf(gains: number[]): number[] {
  return gains.flatMap((gain, index) => (gain > 0 ? [index + 1] : []));
}

function discounted(gains: number[]): number {
  return gains.reduce((sum, gain, index) => sum + gain / Math.log2(index + 2), 0);
}
