import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { withProtocols } from "../../examples/assistant/protocols/index.ts";
import { startAssistant } from "../../examples/assistant/server.ts";
import { PACKAGE_FILES } from "../../src/host/package-files.ts";
import { workspace } from "../../src/testing/cli/cli.ts";
import { sharedServer } from "../../src/testing/lifetimes.ts";
import { examplesOf } from "../../src/testing/manual.ts";

const server = await sharedServer();
const assistant = await startAssistant({ port: 0, extend: withProtocols });
afterAll(() => assistant.close());

const example = (page, language, index = 0) =>
  examplesOf(page, language)[index].replaceAll("http://127.0.0.1:8788", assistant.url);
const CASES = { "cases.csv": example("docs/datasets.md", "csv") };

/** Runs the lines as a reader would paste them, in a project of their own. The first that fails ends it. */
async function paste(files, ...scripts) {
  const { apiKey } = await server.newProject();
  const command = `plumbline() { "${process.execPath}" "${join(PACKAGE_FILES.root, "bin/plumbline.js")}" "$@"; }`;
  const script = [command, ...scripts].join("\n").replaceAll("node bin/plumbline.js", "plumbline");
  const env = { ...process.env, PLUMBLINE_URL: server.url, PLUMBLINE_API_KEY: apiKey, NO_PROXY: "127.0.0.1" };
  return (await promisify(execFile)("sh", ["-ec", script], { cwd: workspace(files).path, env })).stdout;
}

test("the README's suite passes, and fails on the demo's next release", async () => {
  const suite = example("README.md", "yaml");
  const files = { "suite.yaml": suite, "next.yaml": suite.replace("/chat", "/next/chat") };
  const printed = await paste(files, example("README.md", "sh", 1), 'plumbline run next.yaml || echo "exit $?"');
  expect(printed).toMatch(/PASSED.*FAILED.*Norway.*exit 1/s);
});

test.each([
  ["quick-eval", {}, [example("docs/quick-eval.md", "sh"), example("docs/quick-eval.md", "sh", 1)], /PASSED.*PASSED/s],
  ["promptfoo", {}, [example("docs/promptfoo.md", "sh")], /PASSED/],
  ["importing", {}, [example("docs/importing.md", "sh")], /Where is my order/],
  ["protocols", { "suite.yaml": example("docs/protocols.md", "yaml") }, ["plumbline run suite.yaml"], /PASSED/],
  [
    "experiments",
    { ...CASES, "suite.yaml": example("docs/experiments.md", "yaml") },
    [example("docs/experiments.md", "sh")],
    /short.*friendly/s,
  ],
])("the examples of %s.md run", async (_page, files, scripts, printed) => {
  expect(await paste(files, ...scripts)).toMatch(printed);
});

// The manual's calls use these two, which the tests must do without.
test.skipIf(spawnSync("sh", ["-c", "curl --version && jq --version"]).status !== 0)(
  "the calls of api.md and datasets.md work",
  async () => {
    const calls = [example("docs/api.md", "sh", 1), example("docs/datasets.md", "sh")];
    const printed = await paste({ ...CASES, "terms.txt": "Terms" }, ...calls);
    expect(printed).toMatch(/"status": "passed".*terms\.txt.*4\.90 euros/s);
    expect(printed).not.toContain("about:blank");
  },
);
