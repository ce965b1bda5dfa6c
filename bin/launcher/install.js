import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError, succeeds } from "./steps.js";

export const ROOT = join(import.meta.dirname, "../..");

/** Installs the checkout's dependencies if any is missing, or is not the locked version. */
export async function install() {
  const modules = join(ROOT, "node_modules");
  // A link leads to an installation that other checkouts share, which `npm ci` would empty.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink() || isInstalled()) return;
  console.error("Installing dependencies.");
  // No dependency needs its install script, and ours would start this build a second time.
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  if (!(await succeeds("npm", args, { cwd: ROOT }))) throw new SetupError('"npm ci" failed; its messages are above.');
}

function isInstalled() {
  /** @type {Record<string, { version?: string, optional?: boolean, peer?: boolean }>} */
  const locked = readJson("package-lock.json")?.packages ?? {};
  return Object.entries(locked).every(
    ([path, { version, optional, peer }]) => optional || peer || readJson(`${path}/package.json`)?.version === version,
  );
}

function readJson(/** @type {string} */ path) {
  const file = join(ROOT, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}
