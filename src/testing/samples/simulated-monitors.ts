import { type Block, recordOutcome, takeDrop } from "../../core/monitors/drop.ts";
import type { Dice } from "../simulation/scenario.ts";

const DAY_MS = 86_400_000;

export interface Traffic {
  tracesPerDay: number;
  failureRate: number;
  dice: Dice;
}

/** Looks after every trace. Returns the days that had an alert. */
export function falseAlarmDays({ tracesPerDay, failureRate, dice }: Traffic, days: number): number {
  const blocks: Block[] = [];
  const alarmed = new Set<number>();
  for (let trace = 0; trace < days * tracesPerDay; trace += 1) {
    recordOutcome(blocks, dice.chance(failureRate), (trace / tracesPerDay) * DAY_MS);
    if (takeDrop(blocks)) alarmed.add(Math.floor(trace / tracesPerDay));
  }
  return alarmed.size;
}

/** The traces, counted from a change after `before` of them, at which alerts come within as many again. */
export function alertsAfter(traffic: Traffic, before: number, newRate: number): number[] {
  const blocks: Block[] = [];
  const alerts: number[] = [];
  for (let trace = -before; trace < before; trace += 1) {
    const hasFailed = traffic.dice.chance(trace < 0 ? traffic.failureRate : newRate);
    recordOutcome(blocks, hasFailed, ((before + trace) / traffic.tracesPerDay) * DAY_MS);
    if (trace >= 0 && takeDrop(blocks)) alerts.push(trace + 1);
  }
  return alerts;
}
