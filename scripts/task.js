// What `npm run NAME` does. It goes through the launcher, so that a fresh clone on Node 20 needs no other step.
import { ALL_TARGETS, build } from "../bin/launcher/build.js";
import { install, ROOT } from "../bin/launcher/install.js";
import { onSupportedNode } from "../bin/launcher/relaunch.js";
import { succeeds } from "../bin/launcher/steps.js";

const VITEST = ["node_modules/vitest/vitest.mjs", "run"];
const BIOME = ["node_modules/@biomejs/biome/bin/biome", "check"];
const TYPE_CHECKED = ["tsconfig.json", "tsconfig.node.json", "web"];

const [name = "", ...extra] = process.argv.slice(2);

/** Runs a script with this Node, and ends the task if it fails. */
async function node(/** @type {string[]} */ ...args) {
  if (!(await succeeds(process.execPath, args, { cwd: ROOT, stdio: "inherit" }))) process.exit(1);
}

/** @type {Record<string, () => Promise<void>>} */
const TASKS = {
  build: () => build(ALL_TARGETS),
  test() {
    const choosesProject = extra.some((arg) => arg.startsWith("--project"));
    return node(...VITEST, ...(choosesProject ? [] : ["--project", "!corpus"]), ...extra);
  },
  lint: () => node(...BIOME, "--error-on-warnings", ...extra),
  async typecheck() {
    for (const project of TYPE_CHECKED) await node("node_modules/typescript/bin/tsc", "-p", project);
  },
  /** Any script that needs the built product. */
  async run() {
    await build(["worker", "cli", "web"]);
    await node(...extra);
  },
};

await onSupportedNode(async () => {
  const task = TASKS[name];
  if (!task) throw new Error(`Name one of these tasks: ${Object.keys(TASKS).join(", ")}.`);
  await install();
  await task();
});
