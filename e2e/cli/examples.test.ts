import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { withProtocols } from "../../examples/assistant/protocols/index.ts";
import { type Assistant, startAssistant } from "../../examples/assistant/server.ts";
import { PACKAGE_FILES } from "../../src/host/package-files.ts";
import { workspace, workspaceOnServer } from "../../src/testing/cli/cli.ts";

const suiteOf = (name: string) => join(PACKAGE_FILES.examples, name, "suite.yaml");
let assistant: Assistant;

beforeAll(async () => {
  assistant = await startAssistant({ port: 0, extend: withProtocols });
});
afterAll(() => assistant.close());

async function run(name: string, url: string) {
  // One example hosts its own store, as all do for a reader.
  const folder = name === "support" ? workspace() : await workspaceOnServer();
  const { code, stderr } = await folder.run(["run", suiteOf(name), "--output", "report.json"], { ASSISTANT_URL: url });
  expect(code, stderr).toBeLessThan(2);
  return { code, counts: folder.json("report.json").run.counts };
}

// The relay's example needs a server, and runs in relay.test.ts.
test.each(readdirSync(PACKAGE_FILES.examples).filter((name) => name !== "relay" && existsSync(suiteOf(name))))(
  "the demo assistant passes every case of the %s example",
  async (name) => {
    const { code, counts } = await run(name, assistant.url);
    expect({ code, passed: counts.passed }).toEqual({ code: 0, passed: counts.total });
  },
);

test("its next release fails the support example", async () => {
  const { code, counts } = await run("support", `${assistant.url}/next`);
  expect({ code, errored: counts.errored }).toEqual({ code: 1, errored: 0 });
});

test.each([
  ["rag", 4, 6],
  ["extraction", 2, 4],
  ["classification", 8, 10],
])("its next release passes as many cases of the %s example as the manual says", async (name, passed, total) => {
  const { counts } = await run(name, `${assistant.url}/next`);
  expect(counts).toMatchObject({ passed, total, errored: 0 });
});
