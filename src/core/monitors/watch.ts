import type { Failure } from "../contracts/common.ts";
import type { MonitorAlert } from "../contracts/monitor.ts";
import type { ResultStatus } from "../contracts/score.ts";
import { counted, formatCount } from "../text.ts";
import { percent } from "../verdict/wording.ts";
import { type Block, type Drop, recordOutcome, takeDrop } from "./drop.ts";

export type Finding = Pick<MonitorAlert, "kind" | "message">;

/** What a monitor remembers in order to alert. Each trouble is reported once, until it has passed. */
export interface Watch {
  blocks: Block[];
  /** Since the last trace that passed or failed. */
  streak: { errored: number; unscored: number; reason: string };
  reported: { silence: boolean; trouble: boolean; troubleAt: number };
}

/** An evaluator may well have nothing to score in many traces, while an error is always a fault. */
const STREAKS = { errored: 5, unscored: 25 };
const TROUBLE_PAUSE_MS = 6 * 3_600_000;

export function newWatch(): Watch {
  const reported = { silence: false, trouble: false, troubleAt: 0 };
  return { blocks: [], streak: { errored: 0, unscored: 0, reason: "" }, reported };
}

/** A trace that could not be scored is no failure, and so is no part of a drop. */
export function observe(watch: Watch, status: ResultStatus, reason: string, now: number): void {
  if (status === "passed" || status === "failed") {
    recordOutcome(watch.blocks, status === "failed", now);
    watch.streak = newWatch().streak;
  } else watch.streak = { ...watch.streak, [status]: watch.streak[status] + 1, reason };
}

/** Why traces are not being scored, if they are not. */
export function troubleOf({ streak }: Watch): Failure | null {
  if (streak.errored < STREAKS.errored && streak.unscored < STREAKS.unscored) return null;
  const message = `The last ${formatCount(streak.errored + streak.unscored)} traces could not be scored. ${streak.reason}`;
  return { code: "cannot_score", message };
}

export interface Situation {
  now: number;
  /** What keeps the monitor from scoring at all. */
  problem: Failure | null;
  /** Since the last trace; `null` before the first, and while that is not known. */
  silentMs: number | null;
  silenceMinutes: number | null;
}

export function takeFindings(watch: Watch, { now, problem, silentMs, silenceMinutes }: Situation): Finding[] {
  const findings: Finding[] = [];
  const { reported } = watch;
  const drop = takeDrop(watch.blocks);
  if (drop) findings.push({ kind: "score_drop", message: describeDrop(drop) });

  const trouble = problem ?? troubleOf(watch);
  if (!trouble) reported.trouble = false;
  else if (!reported.trouble && now - reported.troubleAt >= TROUBLE_PAUSE_MS) {
    Object.assign(reported, { trouble: true, troubleAt: now });
    findings.push({ kind: "cannot_score", message: trouble.message });
  }

  if (silentMs === null || silenceMinutes === null) return findings;
  const isSilent = silentMs >= silenceMinutes * 60_000;
  if (isSilent && !reported.silence) {
    findings.push({ kind: "no_traces", message: `No trace has come for ${counted(silenceMinutes, "minute")}.` });
  }
  reported.silence = isSilent;
  return findings;
}

function describeDrop({ before, since }: Drop): string {
  const rate = ({ traces, failed }: Drop["before"]): string => percent(1 - failed / traces);
  return `${rate(since)} of the last ${counted(since.traces, "trace")} passed, against ${rate(before)} of the ${formatCount(before.traces)} before.`;
}
