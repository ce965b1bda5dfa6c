import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { withProtocols } from "../../examples/assistant/protocols/index.ts";
import { startAssistant } from "../../examples/assistant/server.ts";
import { endpoint, workspace, workspaceOnServer } from "../../src/testing/cli/cli.ts";
import { sharedServer } from "../../src/testing/lifetimes.ts";
import { sse } from "../../src/testing/mocks/streams.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

const curl = (url: string) =>
  `curl ${url}/chat \\\n  -H "Authorization: Bearer $BOT_TOKEN" \\\n  --json '{"model":"m","message":"Where'\\''s gate 4?"}'\n`;
const TOKEN = { BOT_TOKEN: "canary-0123456789" };

test("a cURL command alone gives a finished run, whose suite can be run again", async () => {
  const bot = await endpoint(() => ({
    id: "r1",
    data: { reply: "To the left." },
    docs: [{ text: "Gate 4 is left." }],
  }));
  const folder = workspace({ "request.txt": curl(bot.url) });
  const { code, stderr } = await folder.run("quick request.txt --output report.json", TOKEN);

  expect(code, stderr).toBe(0);
  expect(stderr).toContain("Nothing here checks whether an answer is right");
  expect(folder.json("report.json").results).toMatchObject([
    {
      input: "Where's gate 4?",
      actual_output: "To the left.",
      retrieval_context: ["Gate 4 is left."],
      status: "passed",
    },
  ]);
  expect(bot.requests.at(-1).headers.authorization).toBe(`Bearer ${TOKEN.BOT_TOKEN}`);
  expect([stderr.includes("canary"), filesContaining(join(folder.path, ".plumbline"), "canary")]).toEqual([false, []]);
  expect((await folder.run(/again: plumbline (.*)/.exec(stderr)[1])).code).toBe(0);
});

async function onServer(files) {
  const server = await sharedServer();
  const { api, project, apiKey } = await server.newProject();
  const folder = workspace(files);
  const environment = { ...TOKEN, PLUMBLINE_URL: server.url, PLUMBLINE_API_KEY: apiKey };
  const names = async (kind) =>
    (await api.get(`/projects/{project}/${kind}`, { params: { project } })).items.map(({ name }) => name).sort();
  return { folder, names, quick: (...args: string[]) => folder.run(["quick", "request.txt", ...args], environment) };
}

test("questions come from a file or from options, and a streamed answer is checked against what they expect", async () => {
  const bot = await endpoint((request) => new Response(sse({ token: "Echo " }, { token: request.json().message })));
  const { folder, names, quick } = await onServer({
    "request.txt": curl(bot.url),
    "cases.csv": "Query;Expected\nred, please;RED\nblue;green\n",
  });

  const fromFile = await quick(
    "--name",
    "bot",
    "--dataset",
    "cases.csv",
    "--column",
    "input=Query",
    "--output",
    "r.json",
  );
  expect(fromFile.code, fromFile.stderr).toBe(1);
  expect(folder.json("r.json").results.map(({ actual_output, status }) => [actual_output, status])).toEqual([
    ["Echo red, please", "passed"],
    ["Echo blue", "failed"],
  ]);
  expect((await quick("--name", "bot", "--question", "one => echo one", "two")).stdout).toContain("2 of 2 passed");
  for (const kind of ["connectors", "datasets", "suites"]) expect(await names(kind)).toEqual(["bot", "bot (2)"]);
});

test("pasted columns keep their expected answers, and are shown before the run", async () => {
  const bot = await endpoint((request) => ({ answer: `Echo ${request.json().message}` }));
  const pasted = 'Question\tAnswer\r\n"One\ntwo"\ttwo\r\nx => x + 1\tA function\r\n';
  const folder = await workspaceOnServer({ "request.txt": curl(bot.url), "pasted.txt": pasted });
  const { code, stderr } = await folder.run("quick request.txt --dataset pasted.txt --output r.json", TOKEN);
  expect(code, stderr).toBe(1);
  expect(stderr).toContain("Read 2 questions and 2 expected answers");
  expect(folder.json("r.json").results).toMatchObject([
    { input: "One\ntwo", status: "passed" },
    { input: "x => x + 1", status: "failed" },
  ]);
});

test("what goes wrong is explained, and nothing is left behind", async () => {
  let reply = () => new Response("Who are you?", { status: 401 });
  const bot = await endpoint(() => reply());
  const { names, quick } = await onServer({ "request.txt": curl(bot.url), "cases.csv": "Text,Notes\na,b\n" });
  const ending = (code, text) => ({ code, stderr: expect.stringContaining(text) });

  expect(await quick("--dataset", "cases.csv")).toMatchObject(ending(2, "--column input=NAME"));
  expect(bot.requests).toEqual([]);
  expect(await quick()).toMatchObject(ending(3, "refused the credentials"));
  reply = () => Response.json({ id: "j1", status: "queued" }, { status: 202 });
  expect(await quick()).toMatchObject(ending(2, "polling"));
  reply = () => Response.json({ answer: "ok" });
  expect(await quick("--evaluator", "toxicity")).toMatchObject(ending(2, "judge"));
  for (const kind of ["connectors", "datasets", "suites"]) expect(await names(kind)).toEqual([]);
});

describe("the demo assistant", async () => {
  const assistant = await startAssistant({ port: 0, extend: withProtocols });
  afterAll(assistant.close);
  const { apiKey } = await (await sharedServer()).newProject();
  const environment = { PLUMBLINE_URL: (await sharedServer()).url, PLUMBLINE_API_KEY: apiKey };

  test.each([
    ["/a2a", "speaks A2A"],
    ["/mcp", "its tool ask"],
    ["/ag-ui", "speaks AG-UI"],
    ["/ws", "speaks WebSocket"],
    ["/jobs", "polled at"],
  ])("is scored at %s, given only that address", async (path, said) => {
    const args = ["quick", assistant.url + path, "--question", "How many days does a refund take? => 5 working days"];
    expect(await workspace().run(args, environment)).toMatchObject({ code: 0, stderr: expect.stringContaining(said) });
  });

  test("is sent the command's file with each question, or those that a dataset names", async () => {
    const folder = workspace({
      "request.txt": `curl ${assistant.url}/receipts -F 'message=What did I pay?' -F receipts=@may.txt`,
      "may.txt": readFileSync("examples/files/receipts/may.txt", "utf8"),
      "cases/march.txt": readFileSync("examples/files/receipts/march.txt", "utf8"),
      "cases/all.csv": "Query,receipts\nWhat did I pay?,march.txt\n",
      "asked.csv": "Query,Expected\nWhat did I pay?,euros\n",
    });
    const answerTo = async (dataset) => {
      const { code, stderr } = await folder.run(
        `quick request.txt --dataset ${dataset} --column input=Query --output r.json`,
        environment,
      );
      expect(code, stderr).toBe(0);
      return folder.json("r.json").results[0].actual_output;
    };
    const answers = [await answerTo("asked.csv"), await answerTo("cases/all.csv")];
    expect([new Set(answers).size, answers]).toEqual([2, Array(2).fill(expect.stringContaining("euros"))]);
  });
});
