import { expect, test } from "vitest";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { checkConnector } from "./check.ts";
import { isAmongOrigins, secretOrigins } from "./origins.ts";
import { withoutSecrets } from "./secret-slots.ts";
import { connectorVariables } from "./uses.ts";
import { warningsAbout } from "./warnings.ts";

const define = (given) => connectorDefinitionSchema.parse({ url: "https://bot.example.com/chat", ...given });
const KEY = { name: "X-Key", value: "k", secret: true };

test.each([
  [{ body: '{"q": {{input}}}' }, "body_not_json", /^body: .*Put \{\{input\}\} in quotes/],
  [{ body: '{"q": "{{input}}" "n": 1}' }, "body_not_json", /missing comma.*position 18/],
  [{ body: "q=1", headers: [{ name: "Content-Type", value: "application/json" }] }, "body_not_json", /^body/],
  [{ url: "bot.example.com/chat" }, "invalid_url", /^url: .*http:\/\//],
  [{ url: "https://me:pw@bot.example.com" }, "invalid_url", /Authorization header/],
  [{ headers: [{ name: "X Key:", value: "" }] }, "invalid_header", /^headers\[0\]/],
  [{ url: "https://{{secret.A}}.example.com", secrets: { A: "a" } }, "invalid_url", /not in its host/],
  [{ body: "x", form: {} }, "invalid_body", /^form/],
  [{ body: "{{response.id}}" }, "invalid_placeholder", /only in a status URL/],
  [{ body: "{{conversation.history}}" }, "invalid_placeholder", /conversation\.messages/],
  [{ body: "{{login.token}}" }, "invalid_placeholder", /^body: .*needs login/],
  [{ login: { url: "https://a.test/", body: "{{input}}" } }, "invalid_placeholder", /^login\.body: .*shared/],
  [{ open: [{ url: "https://a.test/{{open.id}}" }] }, "invalid_placeholder", /^open\[0\]\.url: .*before/],
  [{ body: "{{open[1].id}}", open: [{ url: "https://a.test/" }] }, "invalid_placeholder", /^body: .*does not have/],
  [{ close: { url: "/threads" } }, "invalid_url", /^close\.url/],
  [{ signing: { type: "hmac", payload: "{time}.{body}" } }, "invalid_signing", /^signing\.payload: \{time\}/],
  [{ signing: { type: "hmac", payload: "{timestamp}.{body}" } }, "invalid_signing", /never sent/],
  [{ signing: { type: "jwt" }, headers: [{ name: "authorization" }] }, "invalid_header", /^signing/],
  [{ body: "{{secret.KEY}}" }, "secret_missing", /Add KEY/],
  [{ url: "{{base}}/chat", headers: [KEY] }, "secret_origins_required", /^secret_origins/],
  [{ secret_origins: ["https://*.com"] }, "invalid_url", /^secret_origins\[0\]/],
  [{ response: { actual_output: "answer[" } }, "invalid_path", /^response\.actual_output/],
  [{ response: { custom: { a: "re:(?=x)" } } }, "invalid_pattern", /^response\.custom\.a: .*lookahead/],
  [{ response: { dialect: { text: [{ path: "t", where: "@.a =~ 1" }] } } }, "invalid_path", /^response\.dialect/],
  [{ polling: { status_url: "https://a.test/{{response.a[b}}" } }, "invalid_path", /^polling\.status_url/],
  [{ polling: { status_url: "https://a.test/", status_field: "a[" } }, "invalid_path", /^polling\.status_field/],
])("%j is refused on save, naming the place", (given, code, message) => {
  expect(() => checkConnector(define(given))).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test("secrets may go to written and listed origins only", () => {
  const origins = secretOrigins(
    define({
      polling: { status_url: "https://{{response.host}}/jobs" },
      secret_origins: ["https://*.preview.example.com/", "HTTP://Other.test:81"],
    }),
  );
  const allowed = (origin) => isAmongOrigins(origin, origins);
  expect(["https://bot.example.com", "https://pr-7.preview.example.com", "http://other.test:81"].map(allowed)).toEqual([
    true,
    true,
    true,
  ]);
  const foreign = [
    "http://bot.example.com",
    "https://bot.example.com:444",
    "https://xpreview.example.com",
    "https://a.preview.example.com.test",
  ];
  expect(foreign.filter(allowed)).toEqual([]);
  expect(secretOrigins(define({ url: "https://bot.example.com{{suffix}}/chat" }))).toEqual([]);
});

test("variables are known even when they are inside a stored secret", () => {
  const definition = define({
    url: "https://bot.example.com/{{tenant}}",
    headers: [{ ...KEY, value: "prefix-{{user}}" }],
    form: { text: [{ name: "q", value: "{{ input }} {{tenant}}" }], files: [{ name: "f", column: "invoices" }] },
  });
  expect(JSON.stringify(withoutSecrets(definition))).not.toContain("prefix");
  expect(connectorVariables(withoutSecrets(definition))).toEqual({
    variables: ["tenant", "user"],
    file_columns: ["invoices"],
    uses_input: true,
  });
});

test.each([
  [{ body: '{"q": "captured"}' }, /no variable/],
  [{ polling: { status_url: "https://bot.example.com/job" } }, /status URL has no/],
  [{ timeout_seconds: 300 }, /125 s.*polling/],
  [{ secret_origins: ["*"] }, /go to any host/],
  [{ headers: [{ name: "Host", value: "a.test" }] }, /Host is set for each connection/],
  [{ body: "{{input}} {{user name}}" }, /\{\{user name\}\} is sent as it stands/],
])("%j gives one warning", (given, message) => {
  expect(warningsAbout(define(given), true)).toEqual([expect.stringMatching(message)]);
});

test("an ordinary connector on one's own machine gives no warning", () => {
  expect(
    warningsAbout(define({ timeout_seconds: 300, headers: [KEY], query: [{ name: "max_tokens", value: 256 }] }), false),
  ).toEqual([]);
});
