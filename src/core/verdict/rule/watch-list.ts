import type { CaseOutcome, CheckCounts } from "../../contracts/verdict.ts";
import { counted, formatCount } from "../../text.ts";
import type { CasePair, EvaluatorPair } from "../checks/case-pair.ts";
import { type History, standingOf, wasScored } from "../checks/history.ts";
import { onCheck } from "../wording.ts";
import { CaseList } from "./case-list.ts";

export function noChecks(): CheckCounts {
  return { watched: 0, unproven: 0, flaky: 0, failing: 0, new: 0 };
}

export function totalOf({ watched, unproven, flaky, failing, new: added }: CheckCounts): number {
  return watched + unproven + flaky + failing + added;
}

/** `flakyNames` says which those are. */
export function watchSummary(counts: CheckCounts, flakyNames = ""): string {
  const some = (count: number, one: string, many: string): string =>
    count > 0 ? ` ${formatCount(count)} ${count === 1 ? one : many}.` : "";
  const which = flakyNames && `: ${flakyNames}`;
  return [
    `Watching ${formatCount(counts.watched)} of ${counted(totalOf(counts), "check")} (each evaluator on each case, and that each case is answered).`,
    some(counts.flaky, `is too flaky to watch${which}`, `are too flaky to watch${which}`),
    some(counts.failing, "is a known failure", "are known failures"),
    some(
      counts.unproven,
      "has passed too few attempts to confirm a break",
      "have passed too few attempts to confirm a break",
    ),
    some(counts.new, "has no baseline, and must pass", "have no baseline, and must pass"),
  ].join("");
}

/** Sorts a run's checks by what its baseline knows of them. */
export class WatchList {
  readonly counts = noChecks();
  readonly flaky = new CaseList();
  /** Watched checks whose evaluator no longer applies to their case. */
  readonly dropped = new CaseList();
  /** Ids of the evaluators that the baseline has scores from, for this run's cases. */
  readonly scoredBefore = new Set<string>();
  private readonly evaluators: EvaluatorPair[];
  private readonly passesNeeded: number;

  constructor(evaluators: EvaluatorPair[], passesNeeded: number) {
    this.evaluators = evaluators;
    this.passesNeeded = passesNeeded;
  }

  add(outcome: CaseOutcome, { base, isSame, checks }: CasePair): void {
    this.count(outcome, null, (isSame && base?.answered) || "");
    const isEdited = (id: string | null): boolean => checks.some((check) => check.own === id && check.before === "");
    for (const { evaluator, own, before, after } of checks) {
      const id = own ?? this.evaluators[evaluator]?.id ?? null;
      if (wasScored(before) ? after !== "" : wasScored(after)) this.count(outcome, id, before);
      else if (standingOf(before, this.passesNeeded).standing === "watched" && !isEdited(id))
        this.dropped.add(outcome, onCheck(id));
    }
    for (const { id, base: index } of this.evaluators)
      if (wasScored(base?.checks[index] ?? "")) this.scoredBefore.add(id);
  }

  private count(outcome: CaseOutcome, evaluator: string | null, before: History): void {
    const { standing } = standingOf(before, this.passesNeeded);
    this.counts[standing] += 1;
    if (standing === "flaky") this.flaky.add(outcome, onCheck(evaluator));
  }
}
