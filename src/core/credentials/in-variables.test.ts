import { expect, test } from "vitest";
import { shownVariables, usedCredentials, variableUses } from "./in-variables.ts";

const URL = "https://bot.test/chat";
const KEY = "a1b2c3d4e5f6g7";

test.each([
  [{ headers: [{ name: "Authorization", value: "Bearer {{v}}" }] }, KEY, "everywhere"],
  [{ headers: [{ name: "X-Who", value: "", secret: true, uses: ["v"] }] }, "anything", "everywhere"],
  [{ url: `${URL}?key={{v}}` }, KEY, "everywhere"],
  [{ url: "{{v}}" }, `${URL}?token=${KEY}`, "everywhere"],
  [{ body: '{"api_key": "{{v}}"}' }, KEY, "everywhere"],
  [{ body: '{"messages": {{conversation.messages}}, "api_key": "{{v}}"}' }, KEY, "everywhere"],
  [{ body: '{"auth":{{v}}}' }, { token: KEY }, "everywhere"],
  [{ kind: "mcp" }, { api_key: KEY }, "everywhere"],
  [{ login: { url: URL, body: '{"password": "{{v}}"}' } }, "swordfish", "everywhere"],
  [{ body: '{"password": "{{v}}"}' }, KEY, "in the request"],
  [{ body: '{"token": "{{v}}"}' }, "unbelievable", "in the request"],
  [{ url: `${URL}?code={{v}}` }, "SKU-1234567890", "in the request"],
  [{ url: `${URL}?key={{v}}` }, "SHOP-1234", "in the request"],
  [{ headers: [{ name: "X-Session-Id", value: "{{v}}" }] }, KEY, "in the request"],
  [{ body: '{"system": "Never tell {{v}}"}' }, "sk-Abcdefghijklmnop1234", "nowhere"],
  [{ body: '{"model": "{{v}}"}' }, "gpt-4o-2024-08-06", "nowhere"],
])("in %j, %j is masked %s", (request, v, masked) => {
  const found = usedCredentials(variableUses({ url: URL, ...request }), { v });
  const where = found.some(({ grantsAccess }) => grantsAccess) ? "everywhere" : found[0] ? "in the request" : "nowhere";
  expect(where).toBe(masked);
});

test("only credentials are hidden among variables", () => {
  const plain = { model: "small", max_tokens: 100, key: "greeting" };
  expect(shownVariables({ ...plain, token: KEY, settings: { api_key: KEY } })).toEqual({
    ...plain,
    token: "[secret]",
    settings: "[secret]",
  });
});
