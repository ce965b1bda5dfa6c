import type { BaselineHeader, CaseRecord } from "../contracts/baseline.ts";
import type { CaseGroup, CaseOutcome, ExtraAttemptGoal, Gate } from "../contracts/verdict.ts";
import { CaseList } from "./case-list.ts";
import { alwaysFails, isReliable } from "./case-record.ts";
import { wantsAnotherAttempt } from "./extra-attempts.ts";

export const MAX_CONFIRMATIONS = 25;

/** Sorts the cases that broke into confirmed and unconfirmed, and picks those to ask again. */
export class Confirmation {
  readonly confirmed = new CaseList();
  readonly unconfirmed = new CaseList();
  private readonly target: Omit<ExtraAttemptGoal, "case_ids">;
  private readonly reliableAttempts: number;
  private readonly begun: string[] = [];
  private readonly waiting: string[] = [];
  private asked = 0;

  constructor(baseline: BaselineHeader, gate: Gate) {
    this.target = { purpose: "confirmation", attempts: gate.confirm_attempts };
    this.reliableAttempts = baseline.reliable_attempts;
  }

  add(outcome: CaseOutcome, candidate: CaseRecord, base: CaseRecord | null, group: CaseGroup): void {
    const wasAsked = candidate.passed === 0 && outcome.attempts.some((attempt) => attempt.extra);
    if (wasAsked) this.asked += 1;
    if (group !== "broke" || !base) return;
    const reliable = isReliable(base, this.reliableAttempts);
    (reliable && alwaysFails(candidate, this.target.attempts) ? this.confirmed : this.unconfirmed).add(candidate.id);
    const statuses = outcome.attempts.map(({ status }) => status);
    if (!reliable || !wantsAnotherAttempt(this.target, statuses)) return;
    if (wasAsked) this.begun.push(candidate.id);
    else if (this.waiting.length < MAX_CONFIRMATIONS) this.waiting.push(candidate.id);
  }

  /** Whether the cap left a reliable case unasked. */
  get capped(): boolean {
    return this.waiting.length > 0 && this.asked >= MAX_CONFIRMATIONS;
  }

  /** Cases asked earlier in the run count against the cap, however often the run is concluded. */
  goal(): ExtraAttemptGoal | null {
    const case_ids = [...this.begun, ...this.waiting.slice(0, Math.max(0, MAX_CONFIRMATIONS - this.asked))];
    return case_ids.length > 0 ? { ...this.target, case_ids } : null;
  }
}
