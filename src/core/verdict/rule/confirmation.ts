import type { BrokenCheck, CaseOutcome, Wave } from "../../contracts/verdict.ts";
import type { CasePair, CasePairer } from "../checks/case-pair.ts";
import { keepsErroring } from "../checks/history.ts";
import type { EvidenceNeeded } from "./evidence-needed.ts";
import { type Suspect, suspectsOf } from "./suspects.ts";

/** Once a run has failed, naming its cases may take this share of its calls again, or the least number. */
const BUDGET_SHARE = 1 / 4;
const LEAST_BUDGET = 250;

interface SuspectCase {
  id: string;
  input: string;
  base: CasePair["base"];
  suspects: Suspect[];
  lastAttempt: number;
}

/** What is known only once every case has been seen. */
export interface Terms {
  needed: EvidenceNeeded;
  /** The run's own results. */
  results: number;
  /** It fails whatever the extra attempts show. */
  hasFailed: boolean;
  /** False where the errors already leave no verdict. */
  asksUnanswered: boolean;
}

export type Doubt = NonNullable<BrokenCheck["doubt"]>;

/** Asks the checks that did not pass again, in waves that double, until each has passed or is confirmed. */
export class Confirmation {
  private readonly cases = new Map<string, SuspectCase>();
  private readonly pairer: CasePairer;
  private readonly passesNeeded: number;
  private terms!: Terms;
  private spent = 0;
  private spentBeforeFailing = 0;
  private lastAnswer = -1;
  /** A case that did answer. Asking it again tells an outage from cases that the endpoint no longer answers. */
  private control: { id: string; lastAttempt: number } | null = null;

  constructor(pairer: CasePairer, passesNeeded: number) {
    this.pairer = pairer;
    this.passesNeeded = passesNeeded;
  }

  add(outcome: CaseOutcome, pair: CasePair): void {
    this.spent += outcome.attempts.length - pair.candidate.repeats;
    if (pair.candidate.answered.startsWith("p")) this.control ??= { id: outcome.case_id, lastAttempt: -1 };
    this.note(outcome, pair);
  }

  begin(terms: Terms): void {
    this.terms = terms;
  }

  /** Takes the cases of the last wave, so that the whole run need not be read for each. */
  update(outcome: CaseOutcome): void {
    const known = this.cases.get(outcome.case_id);
    this.note(outcome, known && this.pairer.pair(known.base, outcome));
  }

  /** `null` once nothing is left to ask. */
  nextWave(): Wave | null {
    const { needed, results, hasFailed } = this.terms;
    const together = needed.together(this.suspects());
    const failed = hasFailed || this.suspects().some((suspect) => this.doubtOf(suspect, together) === null);
    if (!failed) this.spentBeforeFailing = this.spent;
    const open = [...this.cases.values()].flatMap(({ id, suspects }) => {
      const asked = suspects.filter((suspect) => this.isOpen(suspect, together));
      return asked.length > 0
        ? { id, suspects: asked, failures: Math.max(...asked.map(({ failures }) => failures)) }
        : [];
    });
    const budget = Math.max(LEAST_BUDGET, results * BUDGET_SHARE) - (this.spent - this.spentBeforeFailing);
    // Most suspects are only flaky, which one more attempt shows. Of the rest, as many go on as can be taken to the end.
    const fresh = failed ? [] : open.filter(({ failures }) => failures < 2);
    const rest = open.filter(({ failures }) => failed || failures >= 2).sort((a, b) => b.failures - a.failures);
    const count = mostThatFit(rest.length, (some) => this.costOf(rest.slice(0, some), together) <= budget);
    const chosen = [...fresh, ...rest.slice(0, failed ? count : Math.max(1, count))];
    const lacking = this.lacking(chosen, together);
    const attempts = chosen.flatMap(({ id, suspects, failures }): Wave["attempts"] => {
      const doubled = suspects.some(({ history }) => history.endsWith("e")) ? 1 : Math.max(1, failures);
      const more = Math.min(doubled, lacking(suspects));
      return more > 0 ? [[id, more]] : [];
    });
    if (attempts.length === 0 && this.control && this.outage(together) === "unknown")
      attempts.push([this.control.id, 1]);
    for (const [, more] of attempts) this.spent += more;
    if (!failed) this.spentBeforeFailing = this.spent;
    return attempts.length > 0 ? { purpose: "confirmation", attempts } : null;
  }

  /** Every suspect, in the dataset's order, and how many confirm one another. */
  finish(confirmedBefore = 0): { checks: BrokenCheck[]; together: number } {
    const together = Math.max(confirmedBefore, this.terms.needed.together(this.suspects()));
    const isOutage = this.outage(together) === "yes";
    const checks = [...this.cases.values()].flatMap(({ id, input, suspects }) =>
      suspects.map((suspect): BrokenCheck => {
        const { before, failures } = suspect;
        const doubt = isOutage && suspect.evaluator === null ? "outage" : this.doubtOf(suspect, together);
        const evaluator =
          suspect.evaluator === null ? null : (suspect.own ?? (this.pairer.ids[suspect.evaluator] as string));
        return { case_id: id, input, evaluator, before, failures, confirmed: doubt === null, doubt };
      }),
    );
    return { checks, together };
  }

  private note({ case_id: id, input, attempts }: CaseOutcome, pair: CasePair | undefined): void {
    const lastAttempt = attempts.at(-1)?.id ?? -1;
    this.lastAnswer = Math.max(this.lastAnswer, attempts.findLast((attempt) => !attempt.endpoint_error)?.id ?? -1);
    if (this.control?.id === id) this.control.lastAttempt = lastAttempt;
    const suspects = pair ? suspectsOf(pair, this.passesNeeded) : [];
    if (pair && suspects.length > 0) this.cases.set(id, { id, input, base: pair.base, suspects, lastAttempt });
    else this.cases.delete(id);
  }

  private suspects(): Suspect[] {
    return [...this.cases.values()].flatMap(({ suspects }) => suspects);
  }

  private doubtOf(suspect: Suspect, together: number): Doubt | null {
    const { needed, asksUnanswered } = this.terms;
    if (suspect.evaluator === null && !asksUnanswered) return "errors";
    if (needed.isEnough(suspect, together)) return suspect.before === "unproven" ? "unproven" : null;
    return keepsErroring(suspect.history) ? "errors" : "unasked";
  }

  private isOpen(suspect: Suspect, together: number): boolean {
    return this.doubtOf(suspect, together) === "unasked";
  }

  /** How many attempts a case lacks, supposing that all of `cases` go on failing. */
  private lacking(cases: Pick<SuspectCase, "suspects">[], together: number): (suspects: Suspect[]) => number {
    const company = cases.reduce((sum, { suspects }) => sum + suspects.length, together);
    const needed = [0, 1, 2].map((earlier) => this.terms.needed.failures(earlier, Math.max(1, company)));
    return (suspects) => Math.max(0, ...suspects.map((each) => (needed[each.earlierFailures] ?? 0) - each.failures));
  }

  private costOf(cases: Pick<SuspectCase, "suspects">[], together: number): number {
    const lacking = this.lacking(cases, together);
    return cases.reduce((sum, { suspects }) => sum + lacking(suspects), 0);
  }

  /** Whether the endpoint has answered nothing since the unanswered cases were last asked. */
  private outage(together: number): "yes" | "no" | "unknown" {
    let last = -1;
    for (const { suspects, lastAttempt } of this.cases.values()) {
      const [suspect] = suspects;
      if (suspect?.evaluator === null && this.doubtOf(suspect, together) === null) last = Math.max(last, lastAttempt);
    }
    if (last <= this.lastAnswer) return "no";
    return (this.control?.lastAttempt ?? -1) > last ? "yes" : "unknown";
  }
}

function mostThatFit(most: number, fits: (count: number) => boolean): number {
  let low = 0;
  for (let high = most; low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
