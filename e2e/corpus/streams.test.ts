import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import type { Result } from "../../src/core/contracts/result.ts";
import { resultsOf, runSuite } from "../../src/testing/api/runs.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { corpusPath } from "../../src/testing/samples/corpus.ts";
import { startTestServer } from "../../src/testing/server/server.ts";

const tokens = (input_tokens, output_tokens) => ({ input_tokens, output_tokens });

const EXPECTED = {
  "openai-short": { actual_output: "Foo!", token_usage: tokens(9, 2) },
  "openai-long": { characters: 608 },
  "openai-three-choices": { characters: 53 },
  "openai-tool": { tools_called: ["get_weather"] },
  "openai-refusal": { refusal: true, actual_output: expect.stringContaining("sorry") },
  "anthropic-short": { actual_output: "Hello there!", token_usage: tokens(11, 6) },
  "anthropic-tool": { tools_called: ["get_weather"], token_usage: tokens(377, 65) },
  "gemini-short": { actual_output: "Cheyenne" },
  "gemini-thinking": { characters: 607, reasoning: expect.any(String), token_usage: tokens(9, 1201) },
  "responses-web-search": { tools_called: Array(6).fill("web_search") },
  "responses-mcp": { tools_called: ["web_search_exa", "web_search_exa"] },
  "responses-phases": {
    actual_output: expect.stringMatching(/^Here are a few/),
    reasoning: expect.stringMatching(/^Got it/),
  },
  "gemini-error": { actual_output: null, status: "errored", error: { code: "stream_error" } },
};
let results: Result[];

beforeAll(async () => {
  const server = await startTestServer();
  const endpoint = await startMock(async (request, response) => {
    const bytes = readFileSync(corpusPath("streams", `${request.json().input}.sse`));
    for (let sent = 0; sent < bytes.length; sent += 61) {
      await new Promise((written) => response.write(bytes.subarray(sent, sent + 61), written));
    }
    response.end();
  });
  const tenant = await server.newProject();
  const connector = { url: endpoint.url, response: { format: "sse", actual_output: "content" } };
  const cases = Object.keys(EXPECTED).map((input) => ({ id: input, input }));
  results = await resultsOf(tenant, await runSuite(tenant, { connector, cases }));
  return () => Promise.all([server.stop(), endpoint.close()]);
});

test.each(Object.entries(EXPECTED))("the recorded stream %s gives its known answer in a run", (name, expected) => {
  const result = results.find(({ case_id }) => case_id === name);
  expect({ ...result, characters: result.actual_output?.length }).toMatchObject({ error: null, ...expected });
});
