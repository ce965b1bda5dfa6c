import type { PreferenceBreakdown } from "../contracts/breakdown.ts";
import type { Estimate, Figures } from "../contracts/figures.ts";
import type { Verdict } from "../contracts/verdict.ts";
import { counted, formatCount } from "../text.ts";
import { percent, withInterval } from "./wording.ts";

type Counts = Pick<PreferenceBreakdown, "wins" | "losses" | "ties"> & { order_decided?: number };

export function preferenceCounts({ wins, losses, ties, order_decided }: Counts): string {
  const counts = `${counted(wins, "win")}, ${counted(losses, "loss", "losses")} and ${counted(ties, "tie")}`;
  const order =
    order_decided === undefined
      ? ""
      : ` Order decided ${formatCount(order_decided)} of them (${percent(order_decided / (wins + losses + ties))} of the pairs).`;
  return `${counts}.${order}`;
}

export function preferenceWords(counts: Counts, winRate: Estimate): string {
  return `Win rate ${withInterval(winRate, percent)}, with a tie as half: ${preferenceCounts(counts)}`;
}

/** Judging pairwise fails only where the candidate clearly loses. Errors leave no verdict, as in any run. */
export function pairwiseVerdict(verdict: Verdict, { evaluators }: Figures, counts: Counts | undefined): Verdict {
  const winRate = evaluators[0]?.mean;
  if (verdict.outcome !== "pass" || !winRate || !counts) return verdict;
  const words = preferenceWords(counts, winRate);
  if (winRate.high < 0.5) {
    return {
      ...verdict,
      outcome: "fail",
      exit_code: 1,
      codes: ["significantly_worse"],
      reasons: [`The judge prefers the base. ${words}`],
    };
  }
  const isBetter = winRate.low > 0.5;
  const reason = `The judge ${isBetter ? "prefers the candidate" : "shows no clear preference"}. ${words}`;
  return { ...verdict, codes: [isBetter ? "significantly_better" : "no_clear_change"], reasons: [reason] };
}
