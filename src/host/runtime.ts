import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { createRequire } from "node:module";
import type { Miniflare } from "miniflare";
import { miniflareOptions, type RuntimeSettings } from "./miniflare-options.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let onSpawn: (() => void) | undefined;

// Miniflare does not hand out its workerd process, nor the one that it starts after a crash.
subscribe("child_process", (message) => {
  const { process: child } = message as { process: ChildProcess };
  child.once("spawn", () => {
    if (!/workerd[^/]*$/.test(child.spawnfile)) return;
    killWhenWeDie(child);
    // workerd can begin only once it has read its configuration.
    child.stdin?.once("finish", () => onSpawn?.());
  });
});

/** Starts workerd on a loopback port of its own. Only the front door should talk to it. */
export function startRuntime(settings: RuntimeSettings, whileStarting?: () => void): Miniflare {
  onSpawn = whileStarting;
  // `import` would first scan the package's 4 MB of CommonJS for its exports.
  const miniflare: typeof import("miniflare") = createRequire(import.meta.url)("miniflare");
  const ours = new Set(STOP_SIGNALS.flatMap((signal) => process.listeners(signal)));
  const runtime = new miniflare.Miniflare(miniflareOptions(settings));
  // Miniflare's handlers exit at once, which leaves no room for a clean shutdown.
  for (const signal of STOP_SIGNALS) {
    for (const listener of process.listeners(signal)) if (!ours.has(listener)) process.off(signal, listener);
  }
  return runtime;
}

/**
 * After `kill -9` no handler of ours runs, and an orphaned workerd would go on calling endpoints. A shell waits on
 * a pipe that closes when this process ends. Windows ends a process's children by itself.
 */
function killWhenWeDie(workerd: ChildProcess): void {
  if (process.platform === "win32") return;
  const watchdog = spawn("/bin/sh", ["-c", 'read -r _; kill -9 "$0"', String(workerd.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  watchdog.unref();
  workerd.once("exit", () => watchdog.kill("SIGKILL"));
}
