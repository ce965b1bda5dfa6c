import { expect, test } from "vitest";
import { rawSpan } from "../../testing/samples/spans.ts";
import { createMasker } from "./mask.ts";

const KEY = `sk-proj-${"aB3d".repeat(8)}`;

function masked(attributes, rules = {}) {
  const mask = createMasker({ masked_attributes: [], masked_patterns: [], ...rules });
  return mask(rawSpan("a", null, attributes)).attributes;
}

test.each([
  ["http.request.header.authorization", ["Token hunter2hunter2"]],
  ["http.request.header.x-api-key", "hunter2"],
  ["http.request.header.cookie", "sid=hunter2"],
  ["db.password", "hunter2"],
  ["db.url", "postgres://app:hunter2@db.example.com/shop"],
  ["url.full", "https://example.com/v1?alt=sse&key=hunter2"],
  ["url.full", "https://example.com/v1?access_token=hunter2&x=1"],
  ["llm.invocation_parameters", '{"model":"m","extra_headers":{"api-key":"hunter2"}}'],
  ["input.value", JSON.stringify({ body: JSON.stringify({ password: 'a"hunter2' }) })],
  ["input.value", '{"cut": "short", "client_secret": "hunter2", "and'],
  ["input.value", "{'api_key': 'hunter2'}"],
  ["exception.message", "Sent x-api-key: hunter2x"],
  ["exception.message", "Authorization: Token hunter2x\nAccept: */*"],
  ["process.command_args", ["app", "--api-key", "hunter2", "--port", "80"]],
  ["request", '{"headers":[["authorization","hunter2"]]}'],
  ["request", '[{"name":"api_key","value":"hunter2"}]'],
  ["user.password", 123456],
  ["exception.message", "401 for Bearer hunter2hunter2"],
  ["note", "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n-----END RSA PRIVATE KEY-----"],
  ["input.value", `Why is ${KEY} refused?`],
  ["input.value", JSON.stringify([{ content: `Use\n${KEY}` }])],
])("a credential in %s is masked: %j", (name, value) => {
  const text = JSON.stringify(masked({ [name]: value }));
  expect(text).toContain("[secret]");
  expect(text).not.toMatch(/hunter2|aB3d/);
});

test("what a trace is read for stays exactly as it is", () => {
  const attributes = {
    "session.id": "Zx81Kq0aB7mN3pQ9rS5tU2vW8yA4cE6g",
    "gen_ai.usage.input_tokens": "120",
    "gen_ai.request.max_tokens": 1000,
    "llm.token_count.prompt": 12,
    metadata: '{ "session_id": "s-1234567", "max_tokens": 5, "id": 12345678901234567890 }',
    "input.value":
      "I forgot my password. Is Basic membership enough? The key point: Bearer bonds. Password: forgotten. Tokens: 120000",
    "output.value": "Reset it at https://example.com/reset?lang=en",
  };
  expect(masked(attributes)).toEqual(attributes);
});

test("a project's names and patterns are masked at any depth, and JSON stays JSON", () => {
  const rules = { masked_attributes: ["Phone"], masked_patterns: [String.raw`\S+@\S+`, "x*"] };
  const input = JSON.stringify([{ content: "Mail ann@example.com", phone: 5550100 }]);
  expect(masked({ "user.phone": "555", phones: "kept", input }, rules)).toEqual({
    "user.phone": "[secret]",
    phones: "kept",
    input: '[{"content":"Mail [secret]","phone":"[secret]"}]',
  });
});

test("they are masked in numbers too, and in what is nearly JSON", () => {
  const rules = { masked_attributes: ["email"], masked_patterns: [String.raw`\d{4,}`] };
  const given = { card: 4111111111111111, tokens: 1200, python: "{'email': 'a@b.c'}", cut: '{"email": "a@b.c", "an' };
  expect(masked(given, rules)).toEqual({
    card: "[secret]",
    tokens: 1200,
    python: "{'email': '[secret]'}",
    cut: '{"email": "[secret]", "an',
  });
});

test("an inline image is left out", () => {
  expect(masked({ url: `data:image/png;base64,${"QUJD".repeat(900_000)}` }).url).toBe("data:image/png;base64,[file]");
});
