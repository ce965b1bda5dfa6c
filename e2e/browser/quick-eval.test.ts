import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import * as z from "zod";
import { listenerOf } from "../../examples/assistant/server.ts";
import { join } from "../../src/testing/api/accounts.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { serve } from "../../src/testing/kinds/protocols.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { type MockHandler, startMock } from "../../src/testing/mocks/mock-server.ts";
import { sse } from "../../src/testing/mocks/streams.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const answerShown = (page: Page, text: string) =>
  page.getByRole("figure", { name: "Answer" }).getByText(text).waitFor();

async function startBot(handler: MockHandler) {
  const bot = await startMock(handler);
  onTestFinished(bot.close);
  return bot;
}

test("a pasted cURL command becomes scored results, and all that it made is saved", async ({ page, team }) => {
  const bot = await startBot((request) => ({
    data: {
      reply: `<b>Returns</b> are free within 30 days. You asked: ${request.json().message}`,
      title: "Our returns policy",
    },
    sources: [{ text: "Returns are free within 30 days." }],
  }));
  await page.goto(`/projects/${team.project}`);
  await page.getByRole("link", { name: "Start a quick eval" }).click();
  await page.getByLabel("cURL command").waitFor();
  await checkScreen(page, "quick-empty");

  const body = '{"channel":"help centre","message":"Can I return shoes?"}';
  await page
    .getByLabel("cURL command")
    .fill(`curl ${bot.url}/chat \\\n  -H "Authorization: Bearer $KEY" \\\n  --json '${body}'`);
  await page.getByLabel("Value of $KEY").fill("key-0123456789");
  await press(page, "Send a test");
  await answerShown(page, "<b>Returns</b> are free");
  await checkScreen(page, "quick-tested");

  await page
    .getByLabel("Questions", { exact: true })
    .fill('Question\tAnswer\n"One\ntwo"\tThree\nx => x + 1\tA function');
  await page.getByLabel("First questions").getByText("A function").waitFor();
  expect(await page.getByLabel("Column of expected answers").inputValue()).toBe("Answer");
  await checkScreen(page, "quick-pasted");
  await page
    .getByLabel("Questions", { exact: true })
    .fill("How long, at most? => 30 days\nWhat does it cost? => 5 euros");
  await page.getByLabel("First questions").getByText("5 euros").waitFor();
  await page.getByRole("button", { name: "Run 2 questions" }).scrollIntoViewIfNeeded();
  await checkScreen(page, "quick-ready");
  await press(page, "Run 2 questions");
  await page.getByText("2 of 2 scored").first().waitFor();

  const { api } = team.owner;
  const params = { project: team.project };
  const [run] = (await api.get("/projects/{project}/runs", { params })).items;
  expect(run.counts).toMatchObject({ passed: 1, failed: 1 });
  expect((await api.get("/projects/{project}/connectors", { params })).items).toMatchObject([
    { active: true, response: { actual_output: "data.reply", retrieval_context: "sources[*].text" } },
  ]);
  expect(bot.requests.at(-1).headers.authorization).toBe("Bearer key-0123456789");
  expect(bot.requests.at(-1).json().channel).toBe("help centre");
});

test("a failed test is put right, a file's columns are chosen, and a judge scores a stream", async ({ page, team }) => {
  const judge = await startFakeJudge(() => '{"reason":"It agrees.","verdict":"fully"}');
  onTestFinished(judge.close);
  const params = { project: team.project };
  await team.owner.api.post("/projects/{project}/judges", { params, body: { name: "Judge", ...judge.definition() } });
  const bot = await startBot(({ path }) =>
    path === "/v2" ? new Response(sse({ token: "In " }, { token: "Paris." })) : new Response("Gone", { status: 404 }),
  );
  await page.goto(`/projects/${team.project}/quick-eval`);
  await page.getByLabel("cURL command").fill("curl 'oops");
  await page.getByText("cannot be read").waitFor();
  await page.getByLabel("cURL command").fill(`curl '${bot.url}/v1?q=Where' -b 'sid=1'`);
  await press(page, "Send a test");
  await page.getByRole("alert").getByText("HTTP 404").waitFor();
  await checkScreen(page, "quick-failed");
  await page.getByLabel("cURL command").fill(`curl '${bot.url}/v2?q=Where'`);
  await press(page, "Send a test");
  await answerShown(page, "In Paris.");

  await page.getByLabel("Answer path").fill("nothing");
  await page.getByText("has no match in the response").waitFor();
  await page.getByText("Pick it from the whole response").click();
  await page.getByRole("figure", { name: "Response tree" }).getByText("In Paris.").click();
  await page.getByRole("radio", { name: "Upload a file" }).click();
  const buffer = Buffer.from("Frage;Antwort\nWhere is the Louvre?;Paris\n");
  await page.locator("input[type=file]").setInputFiles({ name: "fragen.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Column of questions").selectOption("Frage");
  await page.getByLabel("Column of expected answers").selectOption("Antwort");
  await page.getByLabel("Answer correctness").waitFor();
  await page.getByLabel("Answer relevancy").uncheck();
  await checkScreen(page, "quick-upload");
  await press(page, "Run 1 question");
  await page.getByText("1 of 1 scored").first().waitFor();

  expect(bot.requests.at(-1).query.get("q")).toBe("Where is the Louvre?");
  expect(judge.requests).toHaveLength(1);
});

test("a member is told why they cannot make a connector", async ({ server, team, newPage }) => {
  const page = await newPage(await join(server, team.owner, team.organization, "member"));
  await page.goto(`/projects/${team.project}/quick-eval`);
  await page.getByText("Only admins and owners can do this").waitFor();
  expect(await page.getByRole("button", { name: "Send a test" }).isDisabled()).toBe(true);
});

test("an address alone is recognised, its tool is chosen, and its connector can be edited", async ({ page, team }) => {
  const { fetch: handle } = createMcpHandler(() => {
    const server = new McpServer({ name: "Shop", version: "1" });
    const inputSchema = z.object({ query: z.string(), city: z.string() });
    const find = async ({ city }) => ({ content: [{ type: "text", text: `<think>Hmm</think>Open in ${city}.` }] });
    for (const name of ["find", "remove"])
      server.registerTool(name, { description: "Looks in the shop.", inputSchema }, find);
    return server;
  });
  const { url, close } = await serve(() => listenerOf(handle));
  onTestFinished(close);
  await page.goto(`/projects/${team.project}/quick-eval`);
  await page.getByLabel("cURL command").fill(url);
  await press(page, "Send a test");
  await page.getByLabel("Tool").selectOption("find");
  await page.getByLabel("Value of {{city}}").fill("Oslo");
  await press(page, "Send a test");
  await answerShown(page, "Open in Oslo.");
  await checkScreen(page, "quick-mcp");
  await press(page, "Run 1 question");
  await page.getByText("1 of 1 scored").first().waitFor();
  await page.getByText("Open in Oslo.").click();
  await page.getByText("Reasoning").click();
  await page.getByRole("figure", { name: "Reasoning" }).getByText("Hmm").waitFor();
  await checkScreen(page, "result-reasoning");

  await page.goto(`/projects/${team.project}/connectors`);
  await press(page, "Edit request");
  await press(page, "List the tools");
  await page.getByRole("combobox", { name: "Tool" }).selectOption("remove");
  expect(JSON.parse(await page.getByLabel("Arguments").inputValue())).toEqual({ query: "{{input}}", city: "{{city}}" });
  await checkScreen(page, "connector-mcp");
  await page.getByLabel("Protocol").selectOption("websocket");
  await page.getByText("Opening frame, and when").click();
  await page.getByLabel("Last frame").fill("@.type=='bye'");
  await checkScreen(page, "connector-websocket");
  await press(page, "Save changes");
  await page.getByText("Configure output").first().waitFor();
  const { items } = await team.owner.api.get("/projects/{project}/connectors", { params: { project: team.project } });
  expect([items[0].kind, items[0].tool, items[0].websocket]).toEqual([
    "websocket",
    undefined,
    { done_when: "@.type=='bye'" },
  ]);
});

test("a request that uploads a file and starts a job is set up whole", async ({ page, team }) => {
  const bot = await startBot(({ method, body, path }) => {
    if (method === "POST") return Response.json({ task_id: body.includes("Paid 5") ? "t5" : "t0" }, { status: 202 });
    if (!path.startsWith("/v1/tasks/")) return new Response("", { status: 404 });
    return { data: { state: "SUCCESS", text: `It says ${path.at(-1)} euros.` } };
  });
  await page.goto(`/projects/${team.project}/quick-eval`);
  await page.getByLabel("cURL command").fill(`curl ${bot.url}/v1/read -F 'question=What is paid?' -F scan=@a.txt`);
  await page
    .locator("input[type=file]:enabled")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("Paid 5") });
  await page.getByText("a.txt ·").waitFor();
  await press(page, "Send a test");
  await answerShown(page, "It says 5 euros.");
  await checkScreen(page, "quick-job");
  await press(page, "Run 1 question");
  await page.getByText("1 of 1 scored").first().waitFor();
  await page.getByText("It says 5 euros.").waitFor();
});
