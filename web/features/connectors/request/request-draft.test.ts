import { expect, test } from "vitest";
import { connectorDefinitionSchema, connectorInputSchema } from "../../../../src/core/contracts/connector.ts";
import { BLANK_CONNECTOR, BLANK_POLLING, definitionOf, inputOf } from "./request-draft.ts";

const url = "https://bot.example.com/chat";

test("a blank form holds the schema's defaults", () => {
  const given = { name: "Bot", url };
  expect({ ...BLANK_CONNECTOR, ...given, polling: { ...BLANK_POLLING, status_url: url } }).toEqual(
    connectorInputSchema.parse({ ...given, polling: { status_url: url } }),
  );
});

test.each([
  {},
  { method: "GET", query: [{ name: "q", value: "{{input}}" }] },
  { method: "GET", body: '{"q": "{{input}}"}' },
  { method: "DELETE", body: "", max_retries: 0, timeout_seconds: 0.5, extra_attempts: false },
  { headers: [{ name: "X-Key", secret: true, uses: ["tenant"] }], secrets: { KEY: "" }, secret_origins: [url] },
  { form: { text: [{ name: "task", value: " two\nlines " }], files: [{ name: "docs", column: "scans" }] } },
  { login: { url, body: "{}" }, open: [{ url }], relay: "office", signing: { type: "hmac" } },
  { oauth: { token_url: url, client_id: "id", scope: "read write", client_auth: "body" } },
  { polling: { status_url: url, status_field: "state", done_values: ["all done", true], failed_values: [] } },
  { response: { format: "sse", dialect: "dify", actual_output: "content", custom: { first: "events[0]" } } },
])("a form that is not touched saves the request that it opened: %j", (given) => {
  const definition = connectorDefinitionSchema.parse({ url, ...given });
  expect(definitionOf(inputOf({ id: "con_1", name: "Bot", active: true, ...definition }))).toEqual(definition);
});

test("blank rows are left out, emptied numbers take their defaults, and a file field names its own column", () => {
  const typed = {
    ...BLANK_CONNECTOR,
    url: ` ${url} `,
    headers: [{ name: " ", value: "", secret: true }],
    body: "left behind",
    form: { text: [], files: [{ name: "docs ", column: "" }] },
    timeout_seconds: undefined,
  };
  const expected = connectorDefinitionSchema.parse({ url, form: { files: [{ name: "docs", column: "docs" }] } });
  expect(connectorDefinitionSchema.parse(definitionOf(typed))).toEqual(expected);
});
