// Keeps a store written by this version, which e2e/cli/compatibility.test.ts then opens with every later one.
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { makeReleaseStore } from "./make.ts";
import { RELEASES_FOLDER } from "./release.ts";

const folder = join(RELEASES_FOLDER, manifest.version);
if (existsSync(folder)) {
  console.error(`${folder} exists. A released store is never made again: raise the version in package.json.`);
  process.exit(1);
}
await makeReleaseStore(folder);
console.log(`Wrote ${folder}. Commit it with the release.`);
