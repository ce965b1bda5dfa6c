import { randomUUID } from "node:crypto";
import type { Miniflare } from "miniflare";
import { watchDisk } from "./disk.ts";
import { removeEmptyFiles } from "./empty-files.ts";
import { type FrontDoor, openFrontDoor } from "./front-door.ts";
import { generateMasterKey, operatorTokenOf, readMasterKey, requireMasterKey, writeMasterKey } from "./master-key.ts";
import { migrateStore, storeExists } from "./migrate.ts";
import { startRuntime } from "./runtime.ts";
import type { StoreLock } from "./store-lock.ts";

export interface HostOptions {
  host?: string;
  /** A free port by default. */
  port?: number;
  /** CIDR blocks that outbound calls may reach besides public addresses. */
  allowNetwork?: string[];
  /** For a command: serves no web app, and advances only the runs that are started or resumed through it. */
  embedded?: boolean;
  trustProxy?: boolean;
  /** More of the Worker's variables, such as `PUBLIC_URL`. */
  variables?: Record<string, string>;
  /** For tests: a bundle to serve in place of the built one. */
  workerFile?: string;
  /** For benchmarks: where V8's inspector listens, on loopback. */
  inspectorPort?: number;
  onLog(line: string): void;
  /** Called once workerd is starting, which leaves this process idle for a while. */
  whileStarting?(): void;
}

export interface Host {
  url: string;
  operatorToken: string;
  /** Gives open requests `graceMs` to finish, then ends workerd and frees the store. */
  stop(graceMs?: number): Promise<void>;
}

const TIDY_EVERY_MS = 15_000;

/** Serves the built Worker on a store. The host takes over the lock, and releases it even if it fails to start. */
export async function startHost(lock: StoreLock, options: HostOptions): Promise<Host> {
  const { dataDir } = lock;
  const { host = "127.0.0.1", port = 0, allowNetwork = [], embedded = false, trustProxy = false, onLog } = options;
  let runtime: Miniflare | undefined;
  let door: FrontDoor | undefined;

  // What it cannot remove now, it will the next time.
  const tidy = (): Promise<void> => removeEmptyFiles(dataDir).catch(() => {});
  const tidying = setInterval(tidy, TIDY_EVERY_MS).unref();

  async function stop(graceMs = 0): Promise<void> {
    clearInterval(tidying);
    await door?.close(graceMs);
    await runtime?.dispose().catch((error) => onLog(String(error)));
    if (!embedded) await tidy();
    lock.release();
  }

  try {
    if (!storeExists(dataDir) && !readMasterKey(dataDir)) writeMasterKey(dataDir, generateMasterKey());
    const masterKey = requireMasterKey(dataDir);
    const operatorToken = operatorTokenOf(masterKey);
    const disk = watchDisk(dataDir, !embedded);
    migrateStore(dataDir);
    const variables = {
      MASTER_KEY: masterKey,
      OPERATOR_TOKEN: operatorToken,
      SELF_HOSTED: "true",
      ALLOW_NETWORK: allowNetwork.join(","),
      ...(process.env.PLUMBLINE_DEBUG && { LOG_ERROR_MESSAGES: "true" }),
      ...(embedded && { EMBEDDED_ID: randomUUID() }),
      ...options.variables,
    };
    // The port comes first, so that a server which cannot listen wakes no run.
    door = await openFrontDoor({ host, port, trustProxy, disk, runtimeUrl: () => runtime?.ready ?? Promise.reject() });
    const { workerFile, inspectorPort } = options;
    runtime = startRuntime(
      { dataDir, variables, allowNetwork, disk, webApp: !embedded, workerFile, inspectorPort, onLog },
      options.whileStarting,
    );
    await runtime.ready;
    lock.announce({ pid: process.pid, url: door.url, embedded });
    return { url: door.url, operatorToken: options.variables?.OPERATOR_TOKEN ?? operatorToken, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
