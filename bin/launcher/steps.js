import { spawn } from "node:child_process";
import { once } from "node:events";
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** A step of setting up failed. The message says which, and what to do. */
export class SetupError extends Error {}

/**
 * Runs a program to its end. Its output goes to standard error, which leaves a command's own output clean.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<boolean>} Whether the program exists and succeeded.
 */
export async function succeeds(program, args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  const child = spawn(program, args, { stdio: ["ignore", 2, 2], shell, ...options });
  return once(child, "exit").then(
    ([code]) => code === 0,
    () => false,
  );
}

/**
 * Makes commands that start together take turns at `work`. A dead process's turn is over.
 * @template T
 * @param {string} lockFile
 * @param {() => Promise<T>} work
 */
export async function takingTurns(lockFile, work) {
  mkdirSync(dirname(lockFile), { recursive: true });
  while (!claim(lockFile)) await sleep(100);
  try {
    return await work();
  } finally {
    rmSync(lockFile, { force: true });
  }
}

/** Linking makes the lock appear whole, with its holder's id already in it. */
function claim(/** @type {string} */ lockFile) {
  const own = `${lockFile}.${process.pid}`;
  writeFileSync(own, String(process.pid));
  try {
    linkSync(own, lockFile);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    if (holderIsDead(lockFile)) rmSync(lockFile, { force: true });
    return false;
  } finally {
    rmSync(own);
  }
}

function holderIsDead(/** @type {string} */ lockFile) {
  try {
    const pid = Number(readFileSync(lockFile, "utf8"));
    process.kill(pid, 0);
    // In a restarted container, the dead holder may have had this very id.
    return pid === process.pid;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

function codeOf(/** @type {unknown} */ error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}
