import type { CaseSample } from "../causes/cause-sample.ts";
import type { Figures } from "../contracts/figures.ts";
import type { BrokenCheck, CaseOutcome, FrozenBaseline, Gate, Verdict, Wave } from "../contracts/verdict.ts";
import { Moments } from "../statistics/moments.ts";
import type { RunScoring } from "./checks/case-pair.ts";
import { caseStatus, passes, recordOf } from "./checks/case-record.ts";
import { AgainstBaseline, type LoadedBaseline } from "./rule/against-baseline.ts";
import { CaseList } from "./rule/case-list.ts";
import type { Confirmation } from "./rule/confirmation.ts";
import { decide } from "./rule/decide.ts";
import type { Evidence } from "./rule/evidence.ts";
import { EvidenceNeeded } from "./rule/evidence-needed.ts";
import { poorCoverage } from "./rule/findings.ts";
import { totalOf } from "./rule/watch-list.ts";
import { RunFigures } from "./run-figures.ts";

export interface RunToConclude extends RunScoring {
  gate: Gate;
  /** It took every case of its dataset. */
  isWhole: boolean;
  /** Why its cases can never be asked again, if they cannot. */
  whyUnasked: string | null;
  /** `done` once the waves have ended. `no` where this conclusion must make no call, as after a review. */
  asking: "yes" | "done" | "no";
  /** How many checks confirmed one another in its last verdict. Overruling one must not undo the others. */
  confirmedBefore?: number;
  /** `loaded` is null if the baseline has been deleted since the run began. */
  baseline: (FrozenBaseline & { loaded: LoadedBaseline | null }) | null;
  outcomes: Iterable<CaseOutcome>;
}

/** `confirmation` gives the waves that follow `ask`. Once it has none, conclude again as `done`.
 * `sample` has the cases whose answers may show why they broke. */
export type Conclusion =
  { ask: Wave; confirmation: Confirmation } | { verdict: Verdict; figures: Figures; sample?: CaseSample };

export const EXTRA_ATTEMPTS_OFF = "Extra attempts, which would tell, are off";

/** One pass over a run's cases gives either its verdict or the cases to ask again first. */
export function conclude(run: RunToConclude): Conclusion {
  const loaded = run.baseline?.loaded;
  const against = loaded ? new AgainstBaseline(loaded, run) : null;
  const evidence = gather(run, against);
  const { comparison, figures, gate } = evidence;
  if (!loaded || !against || !comparison) return { verdict: decide(evidence), figures };

  const { confirmation } = against;
  const whyUnasked = run.whyUnasked ?? (loaded.header.extra_attempts ? null : EXTRA_ATTEMPTS_OFF);
  confirmation.begin({
    needed: new EvidenceNeeded(totalOf(comparison.watchList.counts), loaded.header.reliable_attempts, gate),
    results: figures.coverage.results,
    hasFailed: decide(evidence).outcome === "fail",
    asksUnanswered: figures.coverage.scored > 0 && !hasTooManyUnanswered(evidence),
  });
  const ask = run.asking === "yes" && !whyUnasked ? confirmation.nextWave() : null;
  if (ask) return { ask, confirmation };
  const { checks, together } = confirmation.finish(run.confirmedBefore);
  const suspects = whyUnasked ? checks.map(failingAtOnce) : checks;
  const reason = whyUnasked ?? (run.asking === "no" ? "Retry the run to ask them again" : null);
  return {
    verdict: decide({ ...evidence, comparison: { ...comparison, suspects, together, whyUnasked: reason } }),
    figures,
    sample: against.causeSample.finish(comparison.drops.length > 0),
  };
}

/** A new check must pass. Where it cannot be asked again, its own attempts decide, as with no baseline at all. */
function failingAtOnce(check: BrokenCheck): BrokenCheck {
  const fails = check.before === "new" && check.evaluator !== null && check.failures > 0;
  return fails ? { ...check, confirmed: true, doubt: null } : check;
}

function hasTooManyUnanswered({ gate, figures }: Evidence): boolean {
  return poorCoverage({ gate, figures: { ...figures, coverage: { ...figures.coverage, judge_errors: 0 } } }).length > 0;
}

/** All but what extra attempts decide. */
function gather(run: RunToConclude, against: AgainstBaseline | null): Evidence {
  const evaluatorIds = run.evaluators.map(({ id }) => id);
  const tally = new RunFigures(evaluatorIds);
  const atBest = new Moments();
  const skipped = new Set<number>();
  const [failed, unscored, criticalFailed, criticalUnchecked] = [
    new CaseList(),
    new CaseList(),
    new CaseList(),
    new CaseList(),
  ];
  for (const outcome of run.outcomes) {
    const record = recordOf(outcome, evaluatorIds);
    const status = caseStatus(record);
    tally.add(outcome, record);
    against?.add(outcome, record);
    for (const [index, history] of record.checks.entries()) if (history.includes("s")) skipped.add(index);
    if (status === "unscored") unscored.add(outcome);
    else atBest.add(record.passed + record.errored > record.failed ? 1 : 0);
    if (status === "failed") failed.add(outcome);
    if (outcome.critical && status === "failed") criticalFailed.add(outcome);
    else if (outcome.critical && passes(record) === 0) criticalUnchecked.add(outcome);
  }
  const compared = against?.finish(run.isWhole) ?? null;
  const figures = tally.finish(compared?.paired ?? null);
  const idle = run.evaluators.flatMap(({ id, name, gate }, index) => {
    if (!skipped.has(index) || figures.evaluators[index]?.scored) return [];
    // A baseline in which it scored nothing either was approved that way.
    return { name, required: gate && (compared ? compared.watchList.scoredBefore.has(id) : run.isWhole) };
  });
  return {
    gate: run.gate,
    isWhole: run.isWhole,
    figures,
    bestPassRate: atBest.n > 0 ? atBest.mean : null,
    ...{ failed, unscored, criticalFailed, criticalUnchecked, idle },
    baseline: run.baseline && { id: run.baseline.id, run_id: run.baseline.run_id, updated: run.baseline.updated },
    comparison: compared && { ...compared, suspects: [], together: 0, whyUnasked: null },
  };
}
