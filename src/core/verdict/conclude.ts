import type { BaselineHeader } from "../contracts/baseline.ts";
import type { Figures } from "../contracts/figures.ts";
import type { CaseOutcome, ExtraAttemptGoal, FrozenBaseline, Gate, Verdict } from "../contracts/verdict.ts";
import { Moments } from "../statistics/moments.ts";
import { CaseList } from "./case-list.ts";
import { caseStatus, recordOf } from "./case-record.ts";
import type { CaseTable } from "./case-table.ts";
import { Confirmation } from "./confirmation.ts";
import { decide } from "./decide.ts";
import type { Evidence } from "./evidence.ts";
import { type GatedEvaluator, Pairing } from "./pairing.ts";
import { RunFigures } from "./run-figures.ts";
import { scoringChanges } from "./scoring-changes.ts";

export interface LoadedBaseline {
  header: BaselineHeader;
  /** Emptied by the conclusion. */
  cases: CaseTable;
}

export interface RunToConclude {
  evaluators: GatedEvaluator[];
  /** The judge's fingerprint. */
  judge: string | null;
  gate: Gate;
  /** False for a connector whose calls have side effects. */
  extraAttemptsAllowed: boolean;
  mayAsk: boolean;
  /** `loaded` is null if the baseline has been deleted since the run began. */
  baseline: (FrozenBaseline & { loaded: LoadedBaseline | null }) | null;
  outcomes: Iterable<CaseOutcome>;
}

export type Conclusion = { ask: ExtraAttemptGoal } | { verdict: Verdict; figures: Figures };

/** One pass over a run's cases gives either its verdict or the cases to ask again first. */
export function conclude(run: RunToConclude): Conclusion {
  const { gate, evaluators } = run;
  const loaded = run.baseline?.loaded;
  const changes = loaded ? scoringChanges(loaded.header.scoring, run) : [];
  const against = loaded && changes.length === 0 ? compareWith(loaded, run) : null;
  const evaluatorIds = evaluators.map(({ id }) => id);
  const figures = new RunFigures(evaluatorIds);
  const atBest = new Moments();
  const cases = { failed: new CaseList(), criticalFailed: new CaseList(), criticalUnscored: new CaseList() };

  for (const outcome of run.outcomes) {
    const record = recordOf(outcome, evaluatorIds);
    const status = caseStatus(record);
    figures.add(outcome, record);
    if (status !== "unscored") atBest.add(record.passed + record.errored > record.failed ? 1 : 0);
    if (status === "failed") cases.failed.add(record.id);
    if (outcome.critical && status !== "passed") {
      cases[status === "failed" ? "criticalFailed" : "criticalUnscored"].add(record.id);
    }
    if (!against) continue;
    const base = against.cases.take(record.id);
    against.confirmation.add(outcome, record, base, against.pairing.add(base, record, outcome.tags).group);
  }

  const extraAttempts = run.extraAttemptsAllowed && gate.extra_attempts && loaded?.header.extra_attempts === true;
  const ask = run.mayAsk && extraAttempts ? against?.confirmation.goal() : null;
  if (ask) return { ask };

  for (const removed of against?.cases.remaining() ?? []) against?.pairing.add(removed, null, []);
  const comparison = against && { paired: against.pairing.finish(), confirmation: against.confirmation, extraAttempts };
  const evidence: Evidence = {
    gate,
    figures: figures.finish(comparison?.paired ?? null),
    bestPassRate: atBest.n > 0 ? atBest.mean : null,
    ...cases,
    baseline: run.baseline && { id: run.baseline.id, run_id: run.baseline.run_id },
    scoringChanges: changes,
    comparison,
  };
  return { verdict: decide(evidence), figures: evidence.figures };
}

function compareWith(
  { header, cases }: LoadedBaseline,
  { evaluators, gate }: RunToConclude,
): { cases: CaseTable; pairing: Pairing; confirmation: Confirmation } {
  return {
    cases,
    pairing: new Pairing(header.scoring.evaluators, evaluators),
    confirmation: new Confirmation(header, gate),
  };
}
