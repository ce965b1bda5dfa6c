import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { SetupError, succeeds, takingTurns } from "./steps.js";

const VERSION = "24.16.0";
const WINDOWS = process.platform === "win32";

/** @typedef {{ name: string, binary: string, usable(): Promise<boolean>, fetch(folder: string): Promise<boolean> }} Source */

/** @type {Source[]} */
const SOURCES = [
  {
    name: "conda-forge",
    binary: WINDOWS ? "node.exe" : "bin/node",
    usable: () => succeeds("micromamba", ["--version"], { stdio: "ignore" }),
    fetch: (folder) =>
      succeeds("micromamba", [
        "create",
        "-qy",
        "-p",
        folder,
        "--override-channels",
        "-c",
        "conda-forge",
        `nodejs=${VERSION}`,
      ]),
  },
  {
    name: "npm",
    binary: `node_modules/node/bin/${WINDOWS ? "node.exe" : "node"}`,
    usable: async () => true,
    fetch(folder) {
      mkdirSync(folder);
      // The package's install script picks the binary for this platform.
      const manifest = { private: true, dependencies: { node: VERSION }, allowScripts: { node: true } };
      writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
      // Under `npm install --global`, npm's own settings would send this install elsewhere.
      const inherited = Object.entries(process.env).filter(
        ([name]) => !/^npm_config_(global|prefix|local_prefix|location)$/i.test(name),
      );
      const args = ["install", "--ignore-scripts=false", "--no-audit", "--no-fund", "--loglevel=error"];
      return succeeds("npm", args, { cwd: folder, env: Object.fromEntries(inherited) });
    },
  },
];

/** The path of the pinned Node, fetched into the user's cache on first use. */
export async function pinnedNode() {
  const { PLUMBLINE_CACHE, XDG_CACHE_HOME } = process.env;
  const cache = PLUMBLINE_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "plumbline");
  try {
    return cached(cache) ?? (await takingTurns(join(cache, "fetching"), async () => cached(cache) ?? fetchNode(cache)));
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    const fix = "Install Node 22.19 or later, or set PLUMBLINE_CACHE to a writable folder and check the network.";
    throw new SetupError(`Could not fetch Node ${VERSION}: ${cause}. ${fix}`);
  }
}

function folderOf(/** @type {string} */ cache, /** @type {Source} */ source) {
  return join(cache, `node-${VERSION}-${source.name}`);
}

function cached(/** @type {string} */ cache) {
  const source = SOURCES.find((candidate) => existsSync(join(folderOf(cache, candidate), "complete")));
  return source && join(folderOf(cache, source), source.binary);
}

async function fetchNode(/** @type {string} */ cache) {
  console.error(`Plumbline needs Node 22.19 or later, and this is ${process.versions.node}.`);
  for (const source of SOURCES) {
    if (!(await source.usable())) continue;
    const folder = folderOf(cache, source);
    const node = join(folder, source.binary);
    console.error(`Fetching Node ${VERSION} from ${source.name} into ${folder}, once.`);
    rmSync(folder, { recursive: true, force: true });
    if (!(await source.fetch(folder)) || !(await succeeds(node, ["--version"], { stdio: "ignore" }))) continue;
    writeFileSync(join(folder, "complete"), "");
    return node;
  }
  throw new Error("the download failed");
}
