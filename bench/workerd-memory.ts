import { readFileSync } from "node:fs";

/** The most that was resident while `work` went on. */
export async function peakMegabytes(work: () => Promise<void>): Promise<number> {
  let peak = workerdMegabytes();
  const sampler = setInterval(() => (peak = Math.max(peak, workerdMegabytes())), 10);
  await work().finally(() => clearInterval(sampler));
  return Math.max(peak, workerdMegabytes());
}

/** The resident memory of this process's children, which are workerd and its watchdog. */
export function workerdMegabytes(): number {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" ");
  const kilobytes = children.map((pid) =>
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0),
  );
  return (kilobytes.reduce((sum, size) => sum + size, 0) * 1024) / 1_000_000;
}
