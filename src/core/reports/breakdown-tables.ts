import type { Breakdown, LabelBreakdown } from "../contracts/breakdown.ts";
import type { Run } from "../contracts/run.ts";
import { counted, formatCount } from "../text.ts";
import { decimal, percent } from "../verdict/wording.ts";

export const NO_LABEL = "no label";

interface Matrix {
  /** The labels that were expected or answered, and `null` if some answer gave none. */
  columns: (string | null)[];
  /** One for each label that was expected. */
  rows: (LabelBreakdown["labels"][number] & { counts: number[] })[];
}

/** Spares other runs a scan of their results. */
export function hasBreakdowns({ evaluators, checks }: Run): boolean {
  const types = [...evaluators.map(({ type }) => type), ...(checks?.types ?? [])];
  return ["classification", "json_match", "pairwise"].some((type) => types.includes(type));
}

export function breakdownTitle({ evaluators }: Run, breakdown: Breakdown): string {
  const name = evaluators.find(({ id }) => id === breakdown.evaluator)?.name ?? breakdown.evaluator;
  if (breakdown.kind === "preferences") return `${name}: against the rival, in both orders`;
  if (breakdown.kind === "fields") return `${name}: accuracy by field, over ${counted(breakdown.results, "result")}`;
  return `${name}: accuracy ${percent(breakdown.accuracy)}, macro F1 ${decimal(breakdown.macro.f1)}`;
}

export function matrixOf({ labels, cells }: LabelBreakdown): Matrix {
  const hasUnread = cells.some(({ predicted }) => predicted === null);
  const columns = [...labels.map(({ label }) => label), ...(hasUnread ? [null] : [])];
  const rows = labels
    .filter(({ expected }) => expected > 0)
    .map((row) => {
      const own = cells.filter(({ expected }) => expected === row.label);
      return { ...row, counts: columns.map((label) => own.find(({ predicted }) => predicted === label)?.count ?? 0) };
    });
  return { columns, rows };
}

/** A header and rows of text. A matrix of more than `mostColumns` gives only each label's figures. */
export function breakdownTable(breakdown: Breakdown, mostColumns: number): [header: string[], ...rows: string[][]] {
  if (breakdown.kind === "preferences") {
    const { wins, losses, ties, order_decided } = breakdown;
    return [
      ["Wins", "Losses", "Ties", "Ties that order decided"],
      [wins, losses, ties, order_decided].map(formatCount),
    ];
  }
  if (breakdown.kind === "fields") {
    const rows = breakdown.fields.map(({ field, accuracy, right, results }) => [
      field,
      percent(accuracy),
      formatCount(right),
      formatCount(results - right),
    ]);
    return [["Field", "Accuracy", "Right", "Wrong"], ...rows];
  }
  const { columns, rows } = matrixOf(breakdown);
  const shown = columns.length > mostColumns ? [] : columns.map((label) => `→ ${label ?? NO_LABEL}`);
  return [
    ["Expected", ...shown, "Precision", "Recall", "F1"],
    ...rows.map(({ label, counts, precision, recall, f1 }) => [
      label,
      ...counts.slice(0, shown.length).map(formatCount),
      ...[precision, recall, f1].map((share) => decimal(share)),
    ]),
  ];
}
