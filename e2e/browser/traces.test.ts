import { expect } from "vitest";
import { exchangeOf, newTraceId, sendSpans } from "../../src/testing/api/traces.ts";
import { checkScreen, test } from "../../src/testing/browser/browser.ts";
import { press } from "../../src/testing/browser/settings.ts";

const MARKUP = "<img src=x onerror=alert(1)> Where is my tent?";

function agentTrace() {
  const [trace, parent, start] = [newTraceId(), "1".repeat(16), Date.now() - 5_000];
  const attributes = { "session.id": "s1", "user.id": "ann" };
  const call = { type: "tool_call", name: "track_parcel", arguments: { order: 7 } };
  const chat = {
    "gen_ai.request.model": "small",
    "gen_ai.usage.input_tokens": 120,
    "gen_ai.usage.output_tokens": 9,
    "gen_ai.input.messages": JSON.stringify([
      { role: "system", content: "Be brief." },
      { role: "user", content: MARKUP },
    ]),
    "gen_ai.output.messages": JSON.stringify([{ role: "assistant", parts: [call] }]),
  };
  return [
    exchangeOf("Hello", "Hi, how can I help?", { start: start - 60_000, attributes }),
    exchangeOf(MARKUP, "", { trace, id: parent, name: "POST /chat", start, end: start + 900, attributes }),
    { trace, parent, name: "chat small", start: start + 20, end: start + 600, attributes: chat },
    { trace, parent, name: "track_parcel", start: start + 610, end: start + 880, error: "The carrier is down." },
  ];
}

test("from the first trace to its spans, a monitor's scores and a case", async ({ page, team, server }) => {
  await page.goto(`/projects/${team.project}/traces`);
  await press(page, "Make a key and fill it in");
  const key = /plk_\S+/.exec(await page.getByText(/plk_/).textContent())[0];
  await checkScreen(page, "traces-empty");
  await sendSpans(server, key, agentTrace());
  await page.getByRole("cell", { name: MARKUP }).click();
  await page.getByRole("tab", { name: "Spans" }).click();
  await page.getByText("The carrier is down.").last().waitFor();
  await press(page, /^chat small/);
  await page.getByText('track_parcel({"order":7})').waitFor();
  await checkScreen(page, "traces-spans");
  await page.getByRole("tab", { name: "Session" }).click();
  await page.getByRole("tabpanel").getByText("Hi, how can I help?").waitFor();
  await checkScreen(page, "traces-session");
  await press(page, "Close");
  await page.getByRole("searchbox").fill("HELLO");
  await expect.poll(() => page.locator("[data-row]").count()).toBe(1);

  await press(page, "Add all that match to a dataset");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByText("Added 1 case to From production.").first().waitFor();

  await page.getByRole("link", { name: "Monitors" }).click();
  await press(page, "New monitor");
  await page.getByLabel("Name", { exact: true }).fill("Answers");
  await page.getByLabel("Not empty").check();
  await page.getByLabel("Wait for late spans").fill("1");
  await checkScreen(page, "monitor-sheet");
  await press(page, "Save monitor");
  await press(page, "Score stored traces");
  await page.getByText("1 passed, 0 failed and 1 could not be scored").waitFor();
  await checkScreen(page, "monitor");

  await page.goto(`/projects/${team.project}/settings/traces`);
  await page.getByLabel("Attributes to mask").fill("email");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByText("Trace settings saved").first().waitFor();
  await page.getByLabel("User id").fill("ann");
  await checkScreen(page, "settings-traces");
  await press(page, "Delete their traces");
  await press(page, "Delete traces");
  await page.getByText("Deleted 2 traces").first().waitFor();
});
