import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { extractSync } from "tar";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { PACKAGE_FILES } from "../../src/host/package-files.ts";
import { endpoint, startCommand, suiteFiles, workspace } from "../../src/testing/cli/cli.ts";

/** Lays the package out as npm would, with links to its declared dependencies in place of a download. */
function install(folder: string): string {
  const { root } = PACKAGE_FILES;
  const installed = join(folder, "node_modules", manifest.name);
  mkdirSync(installed, { recursive: true });
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: root });
  extractSync({ file: join(folder, `${manifest.name}-${manifest.version}.tgz`), cwd: installed, strip: 1 });
  for (const name of Object.keys(manifest.dependencies)) {
    symlinkSync(realpathSync(join(root, "node_modules", name)), join(folder, "node_modules", name));
  }
  return installed;
}

test("the package runs a suite, serves the demo and exports its client, away from the checkout", async () => {
  const folder = workspace(suiteFiles((await endpoint()).url, 2));
  const installed = install(folder.path);
  const node = (...args: string[]) => startCommand(args, folder.path, {});
  const plumbline = join(installed, manifest.bin.plumbline);
  expect(existsSync(join(installed, "src"))).toBe(false);
  expect(existsSync(join(installed, manifest.exports["./client"].types))).toBe(true);
  expect(await node(plumbline, "run", "suite.yaml").ended).toMatchObject({ code: 0 });

  const server = node(plumbline, "serve", "--demo", "--port", "0");
  onTestFinished(async () => void (server.process.kill() && (await server.ended)));
  const url = await server.printed(/(?<=is serving )http:\S+/);
  expect(await (await fetch(url)).text()).toContain("<title>");
  folder.write({
    "health.mjs": `import { createClient } from "plumbline/client";
      console.log((await createClient({ baseUrl: "${url}" }).get("/health", {})).version);`,
  });
  expect((await node("health.mjs").ended).stdout.trim()).toBe(manifest.version);
}, 300_000);
