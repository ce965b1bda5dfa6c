import { text } from "node:stream/consumers";
import type { Page, WebSocketRoute } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { join } from "../../src/testing/api/accounts.ts";
import { runSuite } from "../../src/testing/api/runs.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { openShop, SHOP_CASES, SHOP_TOKEN } from "./shop.ts";

const verdict = (page: Page, name: string) =>
  page.getByRole("region", { name: "Verdict" }).getByRole("heading", { name }).waitFor();
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const row = (page: Page, name: string) => page.getByRole("row").filter({ hasText: name });
const shows = (page: Page, count: string) =>
  page.getByRole("region", { name: "Results" }).getByText(count, { exact: true }).waitFor();
const drawer = (page: Page) => page.getByRole("region", { name: "Result", exact: true });

test("a run fills in live, also after its socket drops, and can be cancelled and resumed", async ({ page, team }) => {
  const shop = await openShop(team);
  const held = Promise.withResolvers<void>();
  shop.release.gate = held.promise;
  const sockets: WebSocketRoute[] = [];
  let online = true;
  await page.routeWebSocket(/\/live$/, (socket) =>
    online ? void sockets.push(socket.connectToServer() && socket) : socket.close(),
  );
  await page.goto(shop.pageOf(await shop.start()));

  await button(page, "16 passed").waitFor();
  await row(page, "refund-01").getByText("Passed").waitFor();
  await row(page, "warranty-01").getByText("Waiting").waitFor({ state: "attached" });
  await checkScreen(page, "run-live");

  online = false;
  await sockets.at(-1)?.close();
  await page.getByText("Reconnecting").waitFor();
  online = true;
  await page.getByText("Reconnecting").waitFor({ state: "detached" });

  await button(page, "Cancel run").click();
  await verdict(page, "Cancelled");
  await button(page, "Resume").click();
  await verdict(page, "Running");
  held.resolve();
  await verdict(page, "Pass");
  await row(page, "warranty-01").getByText("Passed").waitFor({ state: "attached" });
});

test("a failure is one click from its reasons, and a review overrules the judge", async ({ page, team }) => {
  const shop = await openShop(team);
  shop.release.refundDays = 14;
  shop.release.refuses = SHOP_CASES[9].input;
  await page.goto(shop.pageOf(await shop.run({ build: "f04e" })));
  await verdict(page, "Fail");
  await shows(page, "24 results");
  expect(await row(page, "shipping-02").textContent()).not.toContain("0.00");
  await checkScreen(page, "run");

  await button(page, "8 failed").first().click();
  await shows(page, "8 results");
  await row(page, "refund-01").click();
  expect(await drawer(page).locator("mark").textContent()).toBe("You can return it within 14 days of delivery.");
  await checkScreen(page, "result");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy as a bug report").click();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/^refund-01 in run #1 .*Answer: .*14 days.*Failed Grounded: .*case=refund-01/s);
  await page.keyboard.press("j");
  await drawer(page).getByRole("heading", { name: "refund-02" }).waitFor();
  await page.reload();
  await shows(page, "8 results");

  for (const name of ["States the fact", "Grounded"]) {
    const score = drawer(page).getByRole("article", { name });
    await score.getByRole("button", { name: "Pass", exact: true }).click();
    await score.getByLabel("Note").fill("Lamps have a shorter period.");
    await score.getByRole("button", { name: "Mark as passed" }).click();
    await score.getByText("The evaluator had failed it with 0.00").waitFor();
  }
  await button(page, "16 passed").waitFor();
  await shows(page, "7 results");
  await drawer(page).getByText("The judge's prompt and reply").click();
  expect(await drawer(page).getByRole("figure", { name: "Reply" }).textContent()).toContain("contradicted");
  await checkScreen(page, "review");

  for (const [tab, shown] of [
    ["Passages", "Keep your receipt"],
    ["Tools", "search_policies"],
    ["Trace", "generate"],
    ["Requests", "Copy as cURL"],
  ]) {
    await drawer(page).getByRole("tab", { name: tab }).click();
    await drawer(page).getByText(shown).first().waitFor();
    await checkScreen(page, `result-${tab.toLowerCase()}`);
  }
  await button(page, "Copy as cURL").click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect(command).toContain("return a lamp?");
  expect(command).not.toContain(SHOP_TOKEN);
  await page.keyboard.press("Escape");
  await drawer(page).waitFor({ state: "detached" });
});

test("errors are retried, the run approved, exported and scored again without another call", async ({ page, team }) => {
  const shop = await openShop(team);
  shop.release.refuses = SHOP_CASES[0].input;
  await page.goto(shop.pageOf(await shop.run()));
  await verdict(page, "Invalid");
  await button(page, "1 endpoint error").click();
  await shows(page, "1 result");
  shop.release.refuses = "";
  await button(page, "Retry errors").click();
  await verdict(page, "Pass");
  expect(shop.endpoint.requests).toHaveLength(25);
  await button(page, "Clear filters").click();

  await button(page, "Approve").click();
  await page.getByRole("dialog").getByText(/72/).waitFor();
  await checkScreen(page, "approve");
  await button(page, "Approve as baseline").click();
  await page.getByRole("main").getByText("Baseline", { exact: true }).waitFor();
  expect(shop.endpoint.requests).toHaveLength(25 + 72);

  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "JSON" }).click(),
  ]);
  expect(JSON.parse(await text(await download.createReadStream())).results).toHaveLength(24);

  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Score again" }).click();
  await button(page, "Score again").click();
  await page.getByRole("heading", { name: "#2 Support answers" }).waitFor();
  await verdict(page, "Pass");
  expect(shop.endpoint.requests).toHaveLength(25 + 72);
});

test("markup in a case or an answer shows as text", async ({ page, team }) => {
  const markup = `<img src="x" alt="injected"><script>document.title = "ran"</script> **ok**`;
  const endpoint = await startMock(() => ({ answer: markup }));
  onTestFinished(() => endpoint.close());
  const run = await runSuite(
    { ...team, api: team.owner.api },
    {
      connector: { url: endpoint.url, response: { actual_output: "answer" } },
      cases: [{ id: "<i>007</i>&a=b", input: markup }],
    },
  );
  await page.goto(`/projects/${team.project}/runs/${run.id}`);
  await page.getByRole("cell", { name: markup }).last().click();
  await drawer(page).getByRole("heading", { name: "<i>007</i>&a=b" }).waitFor();
  expect(await drawer(page).getByRole("figure", { name: "Answer" }).textContent()).toBe(markup);
  expect(await page.locator("main img, main script, main i").count()).toBe(0);
});

test("the keyboard searches, walks and opens a long table", async ({ page, team }) => {
  const endpoint = await startMock(() => ({ answer: "ok" }));
  onTestFinished(() => endpoint.close());
  const connector = { url: endpoint.url, response: { actual_output: "answer" } };
  const run = await runSuite({ ...team, api: team.owner.api }, { connector, cases: 450, concurrency: 50 });
  await page.goto(`/projects/${team.project}/runs/${run.id}`);
  await row(page, "q0").hover();
  await page.mouse.wheel(0, 100_000);
  await row(page, "q449").waitFor();
  expect(await page.getByRole("row").count()).toBeLessThan(60);

  await page.keyboard.press("/");
  await page.keyboard.type("q44");
  await page.keyboard.press("Enter");
  await shows(page, "11 results");
  for (const key of ["j", "j", "j", "k", "Enter"]) await page.keyboard.press(key);
  await drawer(page).getByRole("heading", { name: "q440" }).waitFor();
  expect(new URL(page.url()).searchParams.get("q")).toBe("q44");

  for (const filter of ["", "&status=scored&order=desc"]) {
    const [{ case_id }] = (
      await team.owner.api.get("/projects/{project}/runs/{run}/rows", {
        params: { ...team, run: run.id },
        query: { search: "q130" },
      })
    ).items;
    await page.goto(`/projects/${team.project}/runs/${run.id}?case=${case_id}${filter}`);
    const linked = page.locator("[data-row][aria-current]").filter({ hasText: "q130" });
    await linked.waitFor();
    await expect
      .poll(async () => (await linked.boundingBox())?.y, { timeout: 20_000 })
      .toSatisfy((y) => y > 0 && y < 900);
  }
});

test("a review does not replace one that its author has not seen", async ({ page, team, allowedErrors }) => {
  allowedErrors.push(/412/);
  const bot = await startMock(() => ({ answer: "ok" }));
  onTestFinished(bot.close);
  const { project, owner } = team;
  const connector = { url: bot.url, body: '{"q": "{{input}}"}', response: { actual_output: "answer" } };
  const run = await runSuite({ api: owner.api, project }, { connector, cases: 1 });
  await page.goto(`/projects/${project}/runs/${run.id}?case=q0`);
  await button(page, "Fail").click();
  await page.getByLabel("Note").fill("Mine");
  const REVIEW = "/projects/{project}/runs/{run}/results/{result}/reviews/{evaluator}";
  const params = { project, run: run.id, result: "0", evaluator: "ok" };
  await owner.api.put(REVIEW, { params, body: { status: "passed", note: "Theirs" } });
  await button(page, "Mark as failed").click();
  await page.getByText("Someone else changed this").waitFor();
  await page.getByText("Theirs", { exact: true }).waitFor();
  await checkScreen(page, "review-stale");
  await button(page, "Mark as failed").click();
  await button(page, "Withdraw").waitFor();
  expect((await owner.api.get(REVIEW, { params })).review.note).toBe("Mine");
});

test("a review note that is not saved outlasts a filter, and asks before another row or tab", async ({
  page,
  team,
}) => {
  const shop = await openShop(team);
  await page.goto(`${shop.pageOf(await shop.run())}?case=refund-01`);
  await drawer(page).getByRole("button", { name: "Fail", exact: true }).first().click();
  await page.getByLabel("Note").fill("Too curt.");
  await page.getByLabel("Tag", { exact: true }).selectOption({ index: 1 });
  await shows(page, "8 results");
  for (const other of [page.locator("[data-row='1']"), drawer(page).getByRole("tab", { name: "Passages" })]) {
    await other.click();
    await button(page, "Keep editing").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  expect(await page.getByLabel("Note").inputValue()).toBe("Too curt.");
  await page.locator("[data-row='1']").click();
  await button(page, "Discard changes").click();
  await page.getByLabel("Note").waitFor({ state: "detached" });
});

test("a viewer reads a run, and is told why they cannot approve or review", async ({ server, team, newPage }) => {
  const shop = await openShop(team);
  const page = await newPage(await join(server, team.owner, team.organization, "viewer"));
  await page.goto(`${shop.pageOf(await shop.run())}?case=refund-01`);
  await drawer(page).getByRole("button", { name: "Fail", disabled: true }).first().waitFor();
  await page.getByRole("button", { name: "Approve", disabled: true }).dispatchEvent("click");
  expect(await page.getByRole("tooltip").textContent()).toBe(
    "Only admins and owners can do this. Your role is viewer.",
  );
});
