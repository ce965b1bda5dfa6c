import { constants } from "node:os";

/** Returns an exit code to use in place of the signal's. */
type Cleanup = () => Promise<number | undefined> | undefined;

const cleanups = new Set<Cleanup>();
let stopping = false;

/** Registers work for when the process is told to stop, latest first. The result withdraws it. */
export function onShutdown(cleanup: Cleanup): () => void {
  cleanups.add(cleanup);
  return () => cleanups.delete(cleanup);
}

/** Never settles once a signal has come, so that a command does not fight or report its own shutdown. */
export function unlessStopping(): Promise<void> {
  return stopping ? new Promise(() => {}) : Promise.resolve();
}

export function stopOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, async () => {
      // Ctrl-C arrives twice, from the terminal and from npm or the launcher.
      if (stopping) return;
      stopping = true;
      let code = 128 + constants.signals[signal];
      for (const cleanup of [...cleanups].reverse()) code = (await cleanup()) ?? code;
      process.exit(code);
    });
  }
}
