import type { CaseOutcome, Verdict, Wave } from "../../../core/contracts/verdict.ts";
import type { BaselineCases } from "../../../core/verdict/baseline/next-baseline.ts";
import { correctionsBetween, runScoringOf } from "../../../core/verdict/checks/run-scoring.ts";
import type { Conclusion, RunToConclude } from "../../../core/verdict/conclude.ts";
import { pairwiseVerdict } from "../../../core/verdict/pairwise-verdict.ts";
import type { Confirmation } from "../../../core/verdict/rule/confirmation.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { activeBaseline, loadCases, selectBaselines, sourceRunIds } from "../../baselines/index.ts";
import { advanceBaseline } from "../approval/advance-baseline.ts";
import { currentBaseline } from "../approval/current-baseline.ts";
import { refreshBaseline } from "../approval/refresh-baseline.ts";
import type { RunConclusion } from "../model/run-state.ts";
import { allowsExtraAttempts, isPairwise, isWhole } from "../plan.ts";
import { knownReviews, type Reviews } from "../reviews/known-reviews.ts";
import { inheritReviews } from "../reviews/run-reviews.ts";
import { findBreakdowns } from "../storage/breakdowns.ts";
import { storedOutcomes } from "../storage/outcomes.ts";
import type { RunStore } from "../storage/run-store.ts";
import { readCauses } from "./read-causes.ts";

/** A confirmation between two of its waves. It spares reading the whole run for each, and a restart does without it. */
interface Confirming {
  confirmation: Confirmation;
  wave: Wave;
  reviews: Reviews;
  identify(outcome: CaseOutcome): boolean;
  /** The run's, once it has taken the wave. Any other change to its results makes this stale. */
  revision: number;
}

/** Gives a run's verdict, or the extra attempts to make first. A baseline made from the run follows its results. */
export class Concluder {
  readonly #env: Env;
  readonly #store: RunStore;
  #confirming: Confirming | null = null;

  constructor(env: Env, store: RunStore) {
    this.#env = env;
    this.#store = store;
  }

  /** Call once the run has stored the wave that `next` gave. */
  tookWave(revision: number): void {
    if (this.#confirming) this.#confirming.revision = revision;
  }

  async next(): Promise<RunConclusion> {
    const [env, store] = [this.#env, this.#store];
    const { plan, state } = store;
    const confirming = this.#confirming?.revision === state.revision ? this.#confirming : null;
    this.#confirming = null;
    const wave = confirming && (await this.#nextWave(confirming));
    if (wave) return { ask: wave };

    let baseline = await this.#loadBaseline();
    const hasNewResults = state.status !== "completed" && !confirming;
    const reviews: Reviews = hasNewResults ? await knownReviews(env, plan, baseline) : new Map();
    await inheritReviews(env, store, reviews);
    const approval = await this.#advanceBaselines();
    if (approval) return { ask: approval };
    if (plan.baseline?.run_id === plan.id) baseline = await this.#loadBaseline();
    // A review or an approval concludes a run again, and must not call the endpoint to confirm a case.
    return this.#conclude(baseline, reviews, state.conclusion ? "no" : confirming ? "done" : "yes");
  }

  async #nextWave(confirming: Confirming): Promise<Wave | null> {
    const { confirmation, reviews, identify } = confirming;
    const caseIds = confirming.wave.attempts.map(([id]) => id);
    await inheritReviews(this.#env, this.#store, reviews, caseIds);
    for (const outcome of storedOutcomes(this.#store, { caseIds, identify })) confirmation.update(outcome);
    const wave = confirmation.nextWave();
    this.#confirming = wave && { ...confirming, wave, revision: -1 };
    return wave;
  }

  async #loadBaseline(): Promise<BaselineCases | null> {
    const { baseline, scope } = this.#store.plan;
    const stored = baseline && (await currentBaseline(this.#env, scope, baseline.id));
    return stored ? loadCases(this.#env, scope, stored) : null;
  }

  async #advanceBaselines(): Promise<Wave | null> {
    const [env, store] = [this.#env, this.#store];
    const { scope, id, suite } = store.plan;
    const pending = await selectBaselines(database(env), scope, { runId: id, statuses: ["pending"] });
    for (const baseline of pending.toReversed()) {
      const wave = await advanceBaseline(env, store, baseline);
      if (wave) return wave;
    }
    const active = await activeBaseline(env, scope, suite.id);
    const isFresh = pending.some((baseline) => baseline.id === active?.id && !baseline.terms?.cases);
    if (active && !isFresh && sourceRunIds(active).includes(id)) await refreshBaseline(env, store, active);
    return null;
  }

  async #conclude(
    baseline: BaselineCases | null,
    reviews: Reviews,
    asking: RunToConclude["asking"],
  ): Promise<RunConclusion> {
    const { plan } = this.#store;
    // The distributions take a while to load, which a Worker's start need not wait for.
    const { conclude, EXTRA_ATTEMPTS_OFF } = await import("../../../core/verdict/conclude.ts");
    const identify = (outcome: CaseOutcome): boolean => baseline !== null && !baseline.cases.hasUnchanged(outcome);
    const loaded = baseline && { ...baseline, corrections: await correctionsBetween(baseline.header.scoring, plan) };
    const whyUnasked =
      plan.source.type === "run"
        ? "Scoring anew asks no case again"
        : allowsExtraAttempts(plan)
          ? null
          : EXTRA_ATTEMPTS_OFF;
    const conclusion = conclude({
      ...(await runScoringOf(plan)),
      gate: plan.gate,
      isWhole: isWhole(plan),
      whyUnasked,
      asking,
      confirmedBefore: this.#store.state.conclusion?.verdict.checks?.confirmed,
      baseline: plan.baseline && { ...plan.baseline, loaded },
      outcomes: storedOutcomes(this.#store, { identify, withoutOwn: baseline === null }),
    });
    if ("verdict" in conclusion) return this.#explained(conclusion);
    const { ask, confirmation } = conclusion;
    this.#confirming = { confirmation, wave: ask, reviews, identify, revision: -1 };
    return { ask };
  }

  async #explained({ verdict, figures, sample }: Extract<Conclusion, { verdict: Verdict }>): Promise<RunConclusion> {
    const { plan, sql } = this.#store;
    if (isPairwise(plan)) {
      const counts = findBreakdowns(sql).find((breakdown) => breakdown.kind === "preferences");
      return { verdict: pairwiseVerdict(verdict, figures, counts), figures };
    }
    const causes = sample && verdict.outcome !== "pass" ? await readCauses(this.#env, this.#store, sample) : [];
    return { verdict: { ...verdict, causes }, figures };
  }
}
