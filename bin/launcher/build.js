import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { install, ROOT } from "./install.js";
import { SetupError, succeeds, takingTurns } from "./steps.js";

const SHARED_INPUTS = ["package.json", "package-lock.json", "src/core"];

/** Each target becomes the folder of its name in dist/. */
const TARGETS = {
  worker: {
    title: "the Worker",
    inputs: ["src/worker.ts", "src/features", "src/platform", "migrations", "scripts/build-worker.ts"],
    command: ["scripts/build-worker.ts"],
  },
  cli: {
    title: "the command line",
    inputs: ["src/cli", "src/client", "src/host", "examples/assistant", "scripts/build-cli.ts"],
    command: ["scripts/build-cli.ts"],
  },
  web: {
    title: "the web app",
    inputs: ["web", "src/client"],
    command: ["node_modules/vite/bin/vite.js", "build", "--config", "web/vite.config.ts", "--logLevel", "warn"],
  },
  client: {
    title: "the API client",
    inputs: ["src/client", "scripts/build-client.ts"],
    command: ["scripts/build-client.ts"],
  },
};

/** @typedef {keyof typeof TARGETS} Target */

export const ALL_TARGETS = /** @type {Target[]} */ (Object.keys(TARGETS));

/** Builds the targets whose inputs have changed, first installing what is missing. */
export async function build(/** @type {Target[]} */ targets) {
  if (!targets.some(isStale)) return;
  await takingTurns(join(ROOT, "dist/building"), async () => {
    await install();
    for (const target of targets.filter(isStale)) await buildTarget(target);
  });
}

async function buildTarget(/** @type {Target} */ target) {
  const { title, command } = TARGETS[target];
  const fingerprint = fingerprintOf(target);
  console.error(`Building ${title}.`);
  // A test runner's NODE_ENV would otherwise put React's development build in the web app.
  const built = await succeeds(process.execPath, command, {
    cwd: ROOT,
    env: { ...process.env, NODE_ENV: "production" },
  });
  if (!built) throw new SetupError(`Could not build ${title}; the messages are above.`);
  writeFileSync(stampOf(target), fingerprint);
}

function stampOf(/** @type {Target} */ target) {
  return join(ROOT, "dist", `${target}.stamp`);
}

function isStale(/** @type {Target} */ target) {
  if (!existsSync(stampOf(target)) || !existsSync(join(ROOT, "dist", target))) return true;
  return readFileSync(stampOf(target), "utf8") !== fingerprintOf(target);
}

/** Sizes and times rather than contents, since every command in a checkout waits for this. */
function fingerprintOf(/** @type {Target} */ target) {
  const hash = createHash("sha256");
  for (const input of [...SHARED_INPUTS, ...TARGETS[target].inputs]) hash.update(describe(input));
  return hash.digest("hex");
}

/** @returns {string} */
function describe(/** @type {string} */ path) {
  const stats = statSync(`${ROOT}/${path}`, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return `${path} ${stats?.size} ${stats?.mtimeMs}\n`;
  const names = readdirSync(`${ROOT}/${path}`).filter((name) => !/^\.|^node_modules$|\.test\.ts$/.test(name));
  return names.map((name) => describe(`${path}/${name}`)).join("");
}
