import { readFileSync } from "node:fs";

const TICKS_A_SECOND = 100;

/** User and system time so far; by default of this process's children, which are workerd and its watchdog. */
export function processorSeconds(
  pids = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" "),
): number {
  const ticks = pids.flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 13),
  );
  return ticks.reduce((sum, tick) => sum + Number(tick), 0) / TICKS_A_SECOND;
}
