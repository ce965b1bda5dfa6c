import { execFileSync } from "node:child_process";

/** End-to-end tests run the bundle, so it must be as new as the source. */
export function setup(): void {
  execFileSync(process.execPath, ["scripts/build-worker.ts"], { stdio: "inherit" });
}
