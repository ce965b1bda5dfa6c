import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { newEmail, type TestTeam } from "../../src/testing/api/accounts.ts";
import { activeConnector, saveConnector } from "../../src/testing/api/connectors.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { type MockHandler, startMock } from "../../src/testing/mocks/mock-server.ts";

const TOKEN = "canary-7f3a9c41";
const REPLY = {
  reply: { text: "Returns are <b>free</b> for 30 days." },
  sources: [
    { id: "kb-1", text: "Items may be sent back for 30 days." },
    { id: "kb-2", text: "We pay for the return label." },
  ],
  meta: { confidence: 0.82, model_used: "small-1" },
};

const button = (page: Page, name: string) => page.getByRole("dialog").last().getByRole("button", { name, exact: true });
const press = (page: Page, name: string) => button(page, name).click();
const pick = (page: Page, path: string) => page.getByTitle(path, { exact: true }).click();
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const shown = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const match = (page: Page, name: string, text: string) => field(page, `Match for ${name}`).getByText(text).waitFor();
const row = (page: Page, ...texts: (string | RegExp)[]) =>
  texts.reduce((rows, hasText) => rows.filter({ hasText }), page.getByRole("row"));
const tenant = (team: TestTeam) => ({ api: team.owner.api, project: team.project });
const saved = async (team: TestTeam) =>
  (await team.owner.api.get("/projects/{project}/connectors", { params: team })).items[0];

async function endpoint(handler: MockHandler) {
  const mock = await startMock(handler);
  onTestFinished(() => mock.close());
  return mock;
}

async function startConnector(page: Page, team: TestTeam, name: string) {
  await page.goto(`/projects/${team.project}/connectors?edit=new`);
  await field(page, "Name").fill(name);
}

async function runTest(page: Page, outcome = "OK", label = "Run test") {
  const replied = page.waitForResponse((reply) => reply.request().method() === "POST" && reply.url().endsWith("/test"));
  await press(page, label);
  await replied;
  await field(page, "Test result").getByText(outcome, { exact: true }).waitFor();
}

async function reasonOf(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true, disabled: true }).last().hover();
  const reason = await page.getByRole("tooltip").textContent();
  await page.mouse.move(700, 5);
  await page.getByRole("tooltip").waitFor({ state: "detached" });
  return reason;
}

test("a cURL command is imported, tested, mapped by clicking and activated", async ({ page, team }) => {
  const mock = await endpoint(() => REPLY);
  await page.goto(`/projects/${team.project}/connectors`);
  await shown(page, "No connectors yet");
  await checkScreen(page, "connectors-empty");
  await page.getByRole("button", { name: "New connector" }).first().click();
  await field(page, "Name").fill("Support assistant");
  await press(page, "Import from…");
  await field(page, "cURL command").fill(
    `curl '${mock.url}/chat' -H 'Authorization: Bearer ${TOKEN}' -H 'Content-Type: application/json' -b 'sid=a1b2c3d4e5' \\
      --data-raw '{"message":"Are returns free?","tags":"{{tags}}"}'`,
  );
  expect(await field(page, "Preview").textContent()).toContain('{"message":"{{input}}"');
  expect(await field(page, "Preview").textContent()).not.toContain(TOKEN);
  await checkScreen(page, "connector-import");
  await press(page, "Apply to form");
  await shown(page, /Browser cookies expire/);
  expect(await field(page, "Header 1 is Secret").isChecked()).toBe(true);
  expect(mock.requests).toEqual([]);
  await checkScreen(page, "connector-request");

  await field(page, "Type of tags").getByRole("radio", { name: "JSON" }).click();
  await field(page, "tags").fill('["vip"');
  expect(await reasonOf(page, "Test connection")).toContain("tags");
  await field(page, "tags").fill('["vip"]');
  await runTest(page, "OK", "Test connection");
  expect(mock.requests[0]?.json()).toEqual({ message: "Are returns free?", tags: ["vip"] });
  await page.getByText("Rendered request").click();
  expect(await page.getByRole("figure", { name: "Request" }).textContent()).toMatch(/Authorization: (?!.*canary)/);
  await checkScreen(page, "connector-request-tested");
  expect(await saved(team)).toBeUndefined();

  await press(page, "Save & configure output");
  await shown(page, "No response yet");
  expect(await reasonOf(page, "Activate")).toBe("Run a test first.");
  await checkScreen(page, "connector-output-empty");
  await runTest(page);
  expect(mock.requests[1]?.headers.authorization).toBe(`Bearer ${TOKEN}`);
  await match(page, "actual_output", REPLY.reply.text);
  await field(page, "Actual output path").fill("answer");
  await match(page, "actual_output", "No match");
  await press(page, "Activate");
  await shown(page, "The answer path has no match");
  await press(page, "Go back");
  expect((await saved(team))?.active).toBe(false);
  await pick(page, "reply.text");
  await match(page, "actual_output", REPLY.reply.text);
  await page.getByText("Standard paths").click();
  await field(page, "Retrieval context path").focus();
  await pick(page, "sources[1].text");
  await match(page, "retrieval_context", "return label");
  await press(page, "Add custom field");
  await pick(page, "meta.confidence");
  await match(page, "custom.confidence", "0.82");
  await field(page, "Actual output path").focus();
  await checkScreen(page, "connector-output");
  await press(page, "Activate");

  await row(page, "Support assistant", /OK · \d/, "Active").waitFor();
  expect((await saved(team))?.response).toEqual({
    format: "auto",
    actual_output: "reply.text",
    retrieval_context: "sources[*].text",
    model: "meta.model_used",
    custom: { confidence: "meta.confidence" },
  });
});

test("a polling connector follows its job, and its paths read the finished one", async ({ page, team }) => {
  const mock = await endpoint(({ method }) => {
    if (method === "POST") return { id: "job-9", result: null };
    return mock.requests.length < 3 ? { state: "busy" } : { state: "ready", result: { report: "All is well." } };
  });
  await startConnector(page, team, "Reports");
  await field(page, "URL").fill(`${mock.url}/jobs`);
  await page.getByRole("radio", { name: "Job, then polling" }).click();
  await field(page, "Status URL").fill(`${mock.url}/jobs/latest`);
  await shown(page, /The status URL has no/);
  await field(page, "Status URL").fill(`${mock.url}/jobs/{{response.id}}`);
  expect(await reasonOf(page, "Test connection")).toContain("Set a status field");
  await field(page, "Status field").fill("state");
  await field(page, "Done values").fill("ready, finished");
  await field(page, "Every (ms)").fill("100");
  await checkScreen(page, "connector-polling");
  await press(page, "Save & configure output");
  await runTest(page);
  await pick(page, "result.report");
  await match(page, "actual_output", "All is well.");
  await press(page, "Activate");
  await row(page, "Reports", "Active").waitFor();
  expect(mock.requests.map(({ path }) => path)).toEqual(["/jobs", "/jobs/job-9", "/jobs/job-9"]);
});

test("a form's test skips its file fields, or sends a dataset's documents or dropped ones", async ({ page, team }) => {
  const mock = await endpoint(() => ({ answer: "The totals agree." }));
  const { api } = team.owner;
  const { id } = await api.post("/projects/{project}/datasets", { params: team, body: { name: "Invoices" } });
  const params = { project: team.project, dataset: id };
  const document = { params, query: { name: "march.txt" }, upload: "Total: 42" };
  await api.post("/projects/{project}/datasets/{dataset}/documents", document);
  await api.patch("/projects/{project}/datasets/{dataset}/cases", {
    params,
    body: { add: [{ input: "March", scans: "march.txt" }], types: { scans: "file" } },
  });

  await startConnector(page, team, "Reconciler");
  await field(page, "URL").fill(mock.url);
  await page.getByRole("radio", { name: "Form with files" }).click();
  await press(page, "Add file field");
  await page.keyboard.type("invoices");
  await field(page, "File field 1 dataset column").fill("scans");
  await press(page, "Add text field");
  await page.keyboard.type("task");
  await field(page, "Text field 1 value").fill("Check {{input}}");
  await runTest(page, "OK", "Test connection");
  await shown(page, "Skipped file field: invoices");
  await checkScreen(page, "connector-form");

  await press(page, "Save & configure output");
  await shown(page, "No response yet");
  await field(page, "Or send a case's documents").selectOption("Invoices");
  await shown(page, "march.txt");
  await runTest(page);
  await press(page, "Detach the documents of scans");
  await page
    .getByLabel(/^Drop documents for scans/)
    .setInputFiles({ name: "april.txt", mimeType: "text/plain", buffer: Buffer.from("Total: 7") });
  await shown(page, "april.txt");
  await runTest(page);
  const [without, withFile, withDropped] = await Promise.all(
    mock.requests.map(({ body, headers }) =>
      new Response(body, { headers: { "content-type": String(headers["content-type"]) } }).formData(),
    ),
  );
  expect([...(without ?? [])]).toEqual([["task", "Check Hello"]]);
  expect(await new Response(withFile?.get("invoices")).text()).toBe("Total: 42");
  expect(await new Response(withDropped?.get("invoices")).text()).toBe("Total: 7");
});

test("a GET request keeps its unsent body, and the list warns of a path with no match", async ({ page, team }) => {
  const mock = await endpoint(() => ({ answer: "Yes." }));
  const body = '{"q": "{{input}}"}';
  const response = { actual_output: "reply" };
  const { id } = await saveConnector(tenant(team), { name: "Search", method: "GET", url: mock.url, body, response });
  await page.goto(`/projects/${team.project}/connectors?edit=${id}`);
  await shown(page, "the body is not sent");
  await checkScreen(page, "connector-get-body");
  await field(page, "Name").fill("Finder");
  await press(page, "Save changes");
  await runTest(page);
  expect(await saved(team)).toMatchObject({ name: "Finder", body });

  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Actions for Finder" }).click();
  await page.getByRole("menuitem", { name: "Activate" }).click();
  await press(page, "Activate anyway");
  await shown(page, "Connector activated");
});

test("an invited member can test a connector and cannot edit it", async ({ page, team, newPage }) => {
  const mock = await endpoint(() => ({ answer: "Yes." }));
  const headers = [{ name: "X-Api-Key", value: TOKEN, secret: true }];
  const { id } = await saveConnector(tenant(team), { name: "Search", url: mock.url, headers });
  await page.goto(`/projects/${team.project}/settings/members`);
  await page.getByRole("button", { name: "Invite" }).click();
  await field(page, "Email").fill(newEmail());
  await press(page, "Create link");
  const link = await page.getByRole("dialog").getByRole("figure").textContent();

  const member = await newPage();
  await member.goto(String(link));
  await field(member, "Your name").fill("Invited Member");
  await field(member, "Password").fill("a long enough password");
  await member.getByRole("button", { name: "Create account and join" }).click();
  await member.getByRole("link", { name: "Connectors", exact: true }).click();
  await row(member, "Search", "Untested").waitFor();
  for (const name of ["New connector", "Edit request"])
    expect(await reasonOf(member, name)).toContain("role is member");

  await row(member, "Search").click();
  await runTest(member);
  await match(member, "actual_output", "Yes.");
  expect(mock.requests[0]?.headers["x-api-key"]).toBe(TOKEN);
  expect(await field(member, "Actual output path").isDisabled()).toBe(true);
  for (const name of ["Activate", "Save draft"]) expect(await reasonOf(member, name)).toContain("role is member");
  await checkScreen(member, "connector-output-member");

  await member.goto(`/projects/${team.project}/connectors?edit=${id}`);
  expect(await field(member, "URL").isDisabled()).toBe(true);
  expect(await reasonOf(member, "Save changes")).toContain("role is member");
  expect(await member.content()).not.toContain(TOKEN);
});

test("a new secret keeps a connector active, and a new request does not", async ({ page, team, allowedErrors }) => {
  const mock = await endpoint(({ headers, path }) =>
    headers["x-key"] === TOKEN || path === "/v2" ? { answer: "Fine." } : new Response("Unknown key", { status: 401 }),
  );
  const headers = [{ name: "X-Key", value: TOKEN, secret: true }];
  await activeConnector(tenant(team), { name: "Checkout", description: "Production", url: mock.url, headers });
  await saveConnector(tenant(team), { name: "Spare", url: `${mock.url}/spare` });
  await page.goto(`/projects/${team.project}/connectors`);
  await row(page, "Checkout").getByRole("button", { name: "Edit request" }).click();
  await page.getByPlaceholder("Stored. Type to replace").fill("a-wrong-key");
  await press(page, "Save changes");
  await shown(page, "From an earlier test");
  await runTest(page, "Failed");
  await shown(page, "not what the endpoint returns now");
  await match(page, "actual_output", "Fine.");
  await checkScreen(page, "connector-output-failed");
  await page.keyboard.press("Escape");
  await row(page, "Checkout", "Failed · HTTP 401", "Active").waitFor();
  await checkScreen(page, "connectors");

  await row(page, "Checkout").getByRole("button", { name: "Edit request" }).click();
  await field(page, "URL").fill(`${mock.url}/v2`);
  allowedErrors.push(/409/);
  await field(page, "Name").fill("Spare");
  await press(page, "Save changes");
  await shown(page, "This name is taken.");
  await field(page, "Name").fill("Checkout");
  await page.keyboard.press("Escape");
  await press(page, "Keep editing");
  await field(page, "Body template").fill('{"q": "{{input}}" "n": 1}');
  await shown(page, /not valid JSON/);
  await field(page, "Body template").fill("{“q”: “{{input}}”}");
  await press(page, "Save changes");
  await shown(page, "The request has been edited since");
  expect(await reasonOf(page, "Activate")).toContain("Run a test again");
  await runTest(page);
  expect(mock.requests.at(-1)).toMatchObject({ body: '{"q": "Hello"}', headers: { "x-key": "a-wrong-key" } });
  await field(page, "Actual output path").fill("other");
  await page.keyboard.press("Escape");
  await press(page, "Discard changes");

  await page.getByRole("button", { name: "Actions for Checkout" }).click();
  await page.getByRole("menuitem", { name: "Delete connector" }).click();
  await press(page, "Delete connector");
  await row(page, "Checkout").waitFor({ state: "detached" });
});

test("a stream behind OAuth is offered its format, which is never chosen unasked", async ({ page, team }) => {
  const events = 'data: {"content":"Hel"}\n\ndata: {"content":"lo there"}\n\ndata: [DONE]\n\n';
  const mock = await endpoint(({ path }) =>
    path === "/token" ? { access_token: TOKEN, token_type: "Bearer", expires_in: 600 } : new Response(events),
  );
  await startConnector(page, team, "Streamer");
  await field(page, "URL").fill(`${mock.url}/stream`);
  await field(page, "Body template").fill('{"key": "{{secret.KEY}}", "history": "{{conversation.messages}}"}');
  await page.getByText("OAuth and named secrets").click();
  await press(page, "Add secret");
  await page.keyboard.type("KEY");
  await field(page, "Secret 1 value").fill("body-key-123");
  await page.getByRole("switch", { name: "OAuth 2 client credentials" }).click();
  await field(page, "Token URL").fill(`${mock.url}/token`);
  await field(page, "Client ID").fill("plumbline");
  await field(page, "Client secret").fill("client-secret-456");
  await page.getByText("Advanced").click();
  await field(page, "Max retries").fill("0");
  await checkScreen(page, "connector-oauth");
  await press(page, "Save & configure output");
  await runTest(page);
  expect(mock.requests.at(-1)?.headers.authorization).toBe(`Bearer ${TOKEN}`);
  expect(mock.requests.at(-1)?.json()).toEqual({ key: "body-key-123", history: [{ role: "user", content: "Hello" }] });

  await shown(page, "This response looks like SSE (streaming)");
  expect(await field(page, "Response format").inputValue()).toBe("auto");
  await checkScreen(page, "connector-format-hint");
  await press(page, "Use SSE (streaming)");
  await pick(page, "content");
  await match(page, "actual_output", "Hello there");
  await page.getByRole("switch", { name: "Show raw body" }).click();
  expect(await page.getByRole("figure", { name: "Raw body" }).textContent()).toBe(events);
  await press(page, "Save draft");
  await row(page, "Streamer", "Inactive", "Streams").waitFor();
  expect(await saved(team)).toMatchObject({ max_retries: 0, response: { format: "sse", actual_output: "content" } });
});

test("a request is picked from a HAR file or a Postman collection, and neither is uploaded", async ({ page, team }) => {
  const entry = (method: string, url: string, text?: string) => ({
    request: { method, url, headers: [], postData: text && { mimeType: "application/json", text } },
  });
  const entries = [
    entry("GET", "https://shop.example.com/app.js"),
    entry("POST", "https://shop.example.com/api/ask", '{"question":"Where is my parcel?"}'),
    entry("GET", "https://shop.example.com/api/search?q=red%20shoes"),
  ];
  const collection = {
    auth: { type: "bearer", bearer: [{ key: "token", value: TOKEN }] },
    item: [{ name: "Ask", request: { method: "PUT", url: "https://bot.example.com/ask" } }],
  };
  const drop = (name: string, text: string) =>
    page.getByLabel(/^Drop a /).setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  await startConnector(page, team, "Shop");
  const sent: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));

  await press(page, "Import from…");
  await page.getByRole("tab", { name: "HAR file" }).click();
  await drop("cut.har", '{"log": {');
  await shown(page, "not valid JSON");
  await press(page, "Remove cut.har");
  await drop("shop.har", JSON.stringify({ log: { entries } }));
  await shown(page, '{"question":"{{input}}"}');
  await checkScreen(page, "connector-import-har");
  await page.getByRole("radio", { name: /search/ }).check();
  await press(page, "Apply to form");
  expect(await field(page, "URL").inputValue()).toBe("https://shop.example.com/api/search?q={{input}}");
  expect(await field(page, "Sample input").inputValue()).toBe("red shoes");

  await press(page, "Import from…");
  await page.getByRole("tab", { name: "Postman" }).click();
  await checkScreen(page, "connector-import-postman");
  await drop("bot.json", JSON.stringify(collection));
  await press(page, "Apply to form");
  expect(await field(page, "Method").inputValue()).toBe("PUT");
  expect(await field(page, "Header 1 value").inputValue()).toBe(`Bearer ${TOKEN}`);
  expect(sent).toEqual([]);
});

test("a stale save is refused and keeps the edits, and a lost reply makes no second record", async ({
  page,
  team,
  allowedErrors,
}) => {
  allowedErrors.push(/412/, /ERR_FAILED/);
  const { api } = team.owner;
  await startConnector(page, team, "Bot");
  await field(page, "URL").fill("https://bot.example.com/chat");
  await press(page, "Add header");
  await field(page, "Header 1 name").fill("X-Key");
  await field(page, "Header 1 value").fill(TOKEN);
  await field(page, "Header 1 is Secret").check();
  await page.route("**/connectors", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Save & configure output").dblclick();
  await shown(page, "The server could not be reached");
  await press(page, "Save & configure output");
  await press(page, "Edit request");

  await field(page, "Header 1 is Secret").click();
  await press(page, "Keep it secret");
  await field(page, "Description").fill("Mine");
  const { id, name, url, headers } = await saved(team);
  const request = { params: { ...team, connector: id }, body: { name, url: `${url}/theirs`, headers } };
  await api.put("/projects/{project}/connectors/{connector}", request);
  await press(page, "Save changes");
  await shown(page, "Someone else changed this");
  await expect.poll(() => field(page, "URL").inputValue()).toBe(request.body.url);
  expect(await saved(team)).toMatchObject({ description: "" });

  await page.getByText("Advanced").click();
  await field(page, "Timeout (seconds)").fill("0");
  await press(page, "Save changes");
  await shown(page, "Timeout (seconds): Give a number that is more than 0.");
  await field(page, "Timeout (seconds)").fill("");
  await press(page, "Save changes");
  await button(page, "Edit request").waitFor();
  expect(await saved(team)).toMatchObject({ ...request.body, description: "Mine", timeout_seconds: 60 });
});
