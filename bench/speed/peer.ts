import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";

const VERSION = "0.126";
const FOLDER = join(tmpdir(), `plumbline-bench-promptfoo-${VERSION}`);
export const PEER_SCRIPT = join(FOLDER, "node_modules/.bin/promptfoo");

export function installPeer(): void {
  if (existsSync(PEER_SCRIPT)) return;
  console.error(`Installing promptfoo ${VERSION} in ${FOLDER}.`);
  mkdirSync(FOLDER, { recursive: true });
  const flags = ["--prefix", FOLDER, "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, `promptfoo@${VERSION}`], { cwd: FOLDER, stdio: ["ignore", 2, 2] });
}

export function hasOnlyLoopback(): boolean {
  return Object.values(networkInterfaces()).every((addresses = []) => addresses.every(({ internal }) => internal));
}

/** Turning promptfoo's telemetry off still leaves one event, so it runs only where there is no way out. */
export function rerunWithOnlyLoopback(): number {
  const script = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...process.argv];
  const { status, error } = spawnSync("unshare", ["--map-root-user", "--net", ...script], { stdio: "inherit" });
  if (error)
    console.error("Comparing with promptfoo needs Linux's unshare and ip. Use --no-peer to measure Plumbline alone.");
  return status ?? 1;
}
