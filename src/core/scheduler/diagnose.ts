import type { Failure } from "../contracts/common.ts";
import type { Lane } from "./lane.ts";
import { awaitNextProbe, beginOutage, FAILURES_IN_A_ROW, noteUp } from "./outage.ts";
import { noteAccepted, noteLimit, spendsCredit } from "./pace.ts";
import { isHopeless, noteAcceptanceOf, noteLastingLimit, noteRefusalOf } from "./refusals.ts";
import type { Started, State } from "./state.ts";
import type { Outcome } from "./step.ts";
import { hasMore } from "./supply.ts";

/** What an outcome means for its work, once it is clear whether the lane or the work is at fault. */
export type Diagnosis =
  /** The outcome is the work's own, and counts against its retries if it is a failure. */
  | { blame: "work" }
  | { blame: "refused"; times: number; hopeless: boolean }
  /** The work goes back in line at no cost, to its front or its end. */
  | { blame: "lane"; first: boolean; pause?: Failure };

type Of<Kind, Data> = Extract<Outcome<Data>, { kind: Kind }>;

const LONGEST_LIMIT_MS = 10 * 60_000;
const LONGEST_OUTAGE_MS = 5 * 60_000;
/** With no untried work to probe with, an outage cannot be told from cases that always fail, so it gets this long. */
const BENEFIT_OF_DOUBT_MS = 35_000;
/** Less work than this is quickly retried by hand, which is better than to wait on a guess. */
const WORTH_WAITING_FOR = 20;
const WORTH_WAITING_FOR_UNSEEN = 100;

/** Updates what is known of the lane: a rate limit, an occasional 429, an outage, or one case that is always refused. */
export function diagnose<Data>(
  state: State<Data>,
  lane: Lane<Data>,
  started: Started<Data>,
  outcome: Outcome<Data>,
  now: number,
): Diagnosis {
  const { outage } = lane.health;
  // Whatever became of a probe, another may follow.
  if (outage && started.startedAt > outage.since && !started.work.step.free) awaitNextProbe(outage, now);
  switch (outcome.kind) {
    case "lost":
      return { blame: "work" };
    case "exhausted": {
      const message = `${lane.party} takes no more calls. ${outcome.error.message}`;
      return { blame: "lane", first: true, pause: { code: outcome.error.code, message } };
    }
    case "unavailable":
      return afterWayDown(state, lane, started, outcome.error, now);
    case "throttled":
      noteUp(lane.health, started.work.id, started.startedAt);
      return afterRefusal(state, lane, started, outcome, now);
    case "failed":
      if (outcome.retryable && !started.work.step.free) return afterFailure(state, lane, started, outcome, now);
      noteReply(lane, started);
      return { blame: "work" };
    case "advanced":
      if (!outcome.local) noteReply(lane, started);
      // A step that made no call was no probe.
      else if (outage && !started.work.step.free && started.startedAt > outage.since) outage.nextProbeAt = now;
      lane.answered ||= !outcome.local && !outcome.next.free;
      return { blame: "work" };
  }
}

function noteReply<Data>(lane: Lane<Data>, { work, startedAt }: Started<Data>): void {
  noteAccepted(lane.pace);
  // A status request may well be answered while new calls are not.
  if (work.step.free && !lane.health.outage?.wayIsDown) return;
  noteAcceptanceOf(lane.refusals, work.id, startedAt);
  noteUp(lane.health, work.id, startedAt);
}

function afterWayDown<Data>(
  { allowance }: State<Data>,
  lane: Lane<Data>,
  { work }: Started<Data>,
  error: Failure,
  now: number,
): Diagnosis {
  const { health } = lane;
  const { since } = health.outage?.wayIsDown ? health.outage : beginOutage(health, now, true);
  lane.reason = error;
  if (lane.metered && !work.step.free) allowance.calls += 1;
  const message = `The run waited for 5 minutes. Resume it once this is mended: ${error.message}`;
  return {
    blame: "lane",
    first: true,
    ...(now - since >= LONGEST_OUTAGE_MS && { pause: { code: error.code, message } }),
  };
}

function afterRefusal<Data>(
  state: State<Data>,
  lane: Lane<Data>,
  { work }: Started<Data>,
  { error, waitMs }: Of<"throttled", Data>,
  now: number,
): Diagnosis {
  const { pace, party } = lane;
  const pause = (code: string, message: string): Diagnosis => ({
    blame: "lane",
    first: true,
    pause: { code, message: `${party} ${message} ${error.message}` },
  });
  if (waitMs !== null && waitMs > LONGEST_LIMIT_MS) {
    const minutes = Math.ceil(waitMs / 60_000);
    return pause("wait_too_long", `asked for a wait of ${minutes} minutes (Retry-After). Resume the run after that.`);
  }

  const refused = work.step.free ? null : noteRefusalOf(lane.refusals, work.id);
  if (refused && (lane.answered || state.workedBefore)) {
    const hadRoom = refused.overtaken || spendsCredit(pace, now);
    if (hadRoom) refused.singledOutAt ??= now;
    // Once nothing is left but refused work, no call can show whether the lane has room. Each then waits by itself.
    const left = state.sizes.size;
    if (hadRoom || (refused.count > 1 && lane.refusals.size >= left && !hasMore(state.supply))) {
      pace.started -= 1;
      const hopeless = isHopeless(refused, {
        wasToldToWait: waitMs !== null,
        left,
        othersOpen: state.inFlight.size > 0,
      });
      return { blame: "refused", times: refused.count, hopeless };
    }
  }

  noteLimit(pace, now, waitMs);
  lane.reason = error;
  if (pace.waits > 1) noteLastingLimit(lane.refusals);
  if (now - (pace.refusedSince ?? now) < LONGEST_LIMIT_MS) return { blame: "lane", first: (refused?.count ?? 1) === 1 };
  return pause("rate_limited", "has refused every call for 10 minutes. Resume the run once it has room.");
}

function afterFailure<Data>(
  state: State<Data>,
  lane: Lane<Data>,
  { work, startedAt }: Started<Data>,
  { fault, saysDown }: Of<"failed", Data>,
  now: number,
): Diagnosis {
  const { health, party } = lane;
  const { sizes, workedBefore } = state;
  if (health.outage?.wayIsDown && startedAt > health.outage.since) health.outage = null;
  if (!health.failing.has(work.id) && work.retries === 0 && !work.redone) health.streak += 1;
  health.failing.add(work.id);

  // A party that has never answered is more likely set up wrongly, which the breaker reports at once.
  const hasWorked = lane.answered || (workedBefore && sizes.size >= WORTH_WAITING_FOR_UNSEEN);
  const looksDown = health.streak >= FAILURES_IN_A_ROW && (hasWorked || saysDown) && sizes.size >= WORTH_WAITING_FOR;
  const outage = health.outage ?? (looksDown && !health.dismissed ? beginOutage(health, now, false) : null);
  if (!outage) return { blame: "work" };

  const hasUntried = sizes.size > health.failing.size || hasMore(state.supply);
  if (!(hasWorked && hasUntried) && now - outage.since >= BENEFIT_OF_DOUBT_MS) {
    Object.assign(health, { outage: null, dismissed: true });
    return { blame: "work" };
  }
  if (!outage.wayIsDown) lane.reason = fault.error;
  if (now - outage.since < LONGEST_OUTAGE_MS) return { blame: "lane", first: false };
  const message = `${party} has failed every call for 5 minutes. No case is lost: resume the run once it is back. ${fault.error.message}`;
  return { blame: "lane", first: false, pause: { code: "outage", message } };
}
