import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";

export interface Effort {
  seconds: number;
  /** Resident memory of the process and its children together, sampled. 0 where there is no /proc. */
  peakMegabytes: number;
}

const SAMPLE_MS = 100;

/** Runs a Node script to its end, which must be a success. */
export function measureScript(args: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Promise<Effort> {
  return measureCommand(process.execPath, args, cwd, env);
}

export async function measureCommand(
  command: string,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<Effort> {
  const began = performance.now();
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output = (output + text).slice(-4_000);
    });
  }
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, residentKilobytes(String(child.pid)));
  }, SAMPLE_MS);
  const [code] = await once(child, "exit");
  clearInterval(sampler);
  if (code !== 0) throw new Error(`${args.join(" ")} exited with ${code}:\n${output}`);
  return { seconds: (performance.now() - began) / 1000, peakMegabytes: peak / 1000 };
}

function residentKilobytes(pid: string): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
    const childrenOf = (thread: string): string => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8");
    const children = readdirSync(`/proc/${pid}/task`).flatMap((thread) => childrenOf(thread).match(/\d+/g) ?? []);
    return children.reduce((sum, child) => sum + residentKilobytes(child), own);
  } catch {
    // It ended between two reads.
    return 0;
  }
}
