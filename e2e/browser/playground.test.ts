import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { activeConnector } from "../../src/testing/api/connectors.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";

const turn = (page: Page, number: number) => page.getByRole("listitem", { name: `Turn ${number}` });

async function say(page: Page, message: string, number: number) {
  await page.getByLabel("Your message").fill(message);
  await page.keyboard.press("Enter");
  await turn(page, number).waitFor();
}

test("a chat with variables is held, scored and added to a dataset", async ({ page, team, allowedErrors }) => {
  const tenant = { api: team.owner.api, project: team.project };
  const params = { project: team.project };
  await page.goto(`/projects/${team.project}/playground`);
  await page.getByText("No active connector").waitFor();
  await checkScreen(page, "playground-none");

  const bot = await startMock((request) => {
    const { input } = request.json();
    if (input === "Crash") return new Response("Out of order", { status: 500 });
    return { answer: `<i>Order 12</i> ships tomorrow. You said: ${input}`, session: "s1", model: "shop-2" };
  });
  onTestFinished(bot.close);
  const body = '{"input":"{{input}}","shop":"{{shop}}","session":"{{previous.session}}"}';
  await activeConnector(tenant, { name: "Shop assistant", url: bot.url, body }, { variables: { shop: 1 } });
  const dataset = await tenant.api.post("/projects/{project}/datasets", {
    params,
    body: { name: "Orders", cases: [{ Question: "Hello", Expected: "Hi", shop: 1 }] },
  });
  await page.reload();
  await page.getByRole("textbox", { name: "shop" }).fill("7");
  await page.getByRole("radio", { name: "Number" }).click();
  await checkScreen(page, "playground-empty");

  await say(page, "Where is my order?", 1);
  await turn(page, 1).getByText("<i>Order 12</i> ships tomorrow.").waitFor();
  await say(page, "Crash", 2);
  await turn(page, 2).getByText("Out of order").waitFor();
  await expect.poll(() => page.getByLabel("Your message").inputValue()).toBe("Crash");
  await say(page, "And when?", 3);
  expect(bot.requests.at(-1).json()).toEqual({ input: "And when?", shop: 7, session: "s1" });
  await checkScreen(page, "playground-chat");

  await turn(page, 3).getByRole("button", { name: "Score" }).click();
  await page.getByLabel("Expected answer", { exact: true }).fill("Tomorrow");
  await page.getByRole("button", { name: "Score the answer" }).click();
  await page.getByRole("article", { name: "Contains the expected answer" }).getByText("Pass").waitFor();
  await checkScreen(page, "playground-score");

  for (const [number, count] of [
    [3, 2],
    [1, 3],
  ]) {
    await turn(page, number).getByRole("button", { name: "Add to dataset" }).click();
    await page.getByLabel("Dataset", { exact: true }).waitFor();
    if (number === 3) await checkScreen(page, "playground-keep");
    await page.getByRole("button", { name: "Add case" }).click();
    await page.getByText(`now has ${count} cases`).waitFor();
  }
  const cases = await tenant.api.get("/projects/{project}/datasets/{dataset}/cases", {
    params: { ...params, dataset: dataset.id },
  });
  expect(cases.items.slice(1)).toMatchObject([
    { turns: ["Where is my order?", "And when?"], expected_output: "Tomorrow", variables: { shop: 7 } },
    { input: "Where is my order?", expected_output: expect.stringContaining("ships tomorrow") },
  ]);

  await page.getByRole("button", { name: "New chat" }).click();
  await say(page, "Hello again", 1);
  expect(bot.requests.at(-1).json().session).toBe("");

  const [{ id: connector }] = (await tenant.api.get("/projects/{project}/connectors", { params })).items;
  await activeConnector(tenant, { name: "Fixed question", url: bot.url, body: '{"input":"Hi"}' });
  await tenant.api.post("/projects/{project}/connectors/{connector}/deactivate", { params: { ...params, connector } });
  allowedErrors.push(/409/);
  const calls = bot.requests.length;
  await page.getByLabel("Your message").fill("Still there?");
  await page.keyboard.press("Enter");
  await page.getByText("Shop assistant is no longer active").waitFor();
  expect(await turn(page, 1).textContent()).toContain("Hello again");
  expect(bot.requests).toHaveLength(calls);
  await page.getByLabel("Connector").selectOption("Fixed question");
  await page.getByText("your message is not part of what is sent").waitFor();
});

test("documents go with a message, and with the case made from it", async ({ page, team }) => {
  const tenant = { api: team.owner.api, project: team.project };
  const bot = await startMock(async ({ body, headers }) => {
    const form = await new Response(body, { headers: { "content-type": headers["content-type"] } }).formData();
    return { answer: `Read: ${await new Response(form.get("invoices")).text()}` };
  });
  onTestFinished(bot.close);
  const form = { text: [{ name: "task", value: "{{input}}" }], files: [{ name: "invoices", column: "scans" }] };
  await activeConnector(tenant, { name: "Reconciler", url: bot.url, form });
  await page.goto(`/projects/${team.project}/playground`);
  await page.getByText(/^Drop documents for scans/).waitFor();
  await checkScreen(page, "playground-documents");
  await page
    .getByLabel(/^Drop documents for scans/)
    .setInputFiles({ name: "april.txt", mimeType: "text/plain", buffer: Buffer.from("Total: 7") });
  await page.getByText("april.txt").waitFor();
  await say(page, "What is the total?", 1);
  await turn(page, 1).getByText("Read: Total: 7").waitFor();

  await page.getByRole("button", { name: "Detach the documents of scans" }).click();
  await say(page, "And the tax?", 2);

  await turn(page, 2).getByRole("button", { name: "Add to dataset" }).click();
  await page.getByLabel("Name of the new dataset").fill("Invoices");
  await page.getByRole("button", { name: "Add case" }).click();
  await page.getByText("now has 1 case").waitFor();
  const { items } = await tenant.api.get("/projects/{project}/datasets/{dataset}/cases", {
    params: { project: team.project, dataset: "Invoices" },
  });
  expect(items).toMatchObject([
    { turns: ["What is the total?", "And the tax?"], files: { scans: [{ name: "april.txt", size: 8 }] } },
  ]);
});
