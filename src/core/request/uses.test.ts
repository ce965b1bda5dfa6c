import { expect, test } from "vitest";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { linksTurns } from "./uses.ts";

test.each([
  [{}, false],
  [{ body: '{"q": "{{input}}", "lang": "{{lang}}"}' }, false],
  [{ body: '{"messages": {{conversation.messages}}}' }, true],
  [{ headers: [{ name: "X-Chat", value: "{{conversation.id}}" }] }, true],
  [{ body: '{"q": "{{input}}", "after": "{{previous.id}}"}' }, true],
  [{ body: '{"q": "{{input}}", "session": "{{session_id}}"}' }, true],
  [{ open: { url: "https://example.com/threads" } }, true],
  [{ kind: "a2a" }, true],
])("a connector with %j links the turns of a conversation: %s", (given, links) => {
  expect(linksTurns(connectorDefinitionSchema.parse({ url: "https://example.com", ...given }))).toBe(links);
});
