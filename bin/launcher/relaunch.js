import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { delimiter, dirname } from "node:path";
import { SetupError } from "./steps.js";

/** Miniflare and wrangler need 22.19; 23 and early 24 lack parts that 22.19 has. */
function isSupported(/** @type {string} */ version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > 24 || (major === 24 && minor >= 3) || (major === 22 && minor >= 19);
}

/**
 * Runs `main` here if this Node is new enough, and otherwise runs the same script again under one that is.
 * @param {() => Promise<void>} main
 */
export async function onSupportedNode(main) {
  try {
    if (!isSupported(process.versions.node)) return await relaunch();
    if (process.env.PLUMBLINE_RELAUNCHED) dieWithLauncher();
    await main();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`error: ${error.message}`);
    process.exit(2);
  }
}

async function relaunch() {
  const { pinnedNode } = await import("./pinned-node.js");
  const node = await pinnedNode();
  const child = spawn(node, process.argv.slice(1), {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
    env: { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH, PLUMBLINE_RELAUNCHED: "1" },
  });
  for (const name of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) process.on(name, () => child.kill(name));
  const [code, signal] = await once(child, "exit");
  process.exit(code ?? 128 + constants.signals[/** @type {NodeJS.Signals} */ (signal)]);
}

/** `kill -9` cannot be passed on, but it closes the channel to the launcher. */
function dieWithLauncher() {
  delete process.env.PLUMBLINE_RELAUNCHED;
  if (process.connected === false) process.exit(1);
  process.once("disconnect", () => process.exit(1));
  process.channel?.unref();
}
