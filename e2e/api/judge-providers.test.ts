import { describe, expect, test } from "vitest";
import { JUDGE_PROVIDERS } from "../../src/core/contracts/judge.ts";
import { judgeForFile, mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";
import { FAKE_JUDGE_KEY } from "../../src/testing/mocks/fake-judge.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";

const VERDICT = '{"reason":"It does.","correct":true}';

const server = await serverForFile();
const judge = await judgeForFile(() => VERDICT);
const team = await server.newProject();

function tryJudge(definition) {
  return team.api.post("/projects/{project}/judges/test", { params: team, body: { definition } });
}

describe.each(JUDGE_PROVIDERS)("%s", (provider) => {
  test("answers with structured output in one call, and counts its tokens", async () => {
    const { ok, call } = await tryJudge(judge.definition(provider));
    expect(ok).toBe(true);
    expect(call).toMatchObject({ reply: VERDICT, model: "fake-model", cached: false });
    expect(call.token_usage).toEqual({ input_tokens: 100, output_tokens: 20, total_tokens: 120 });
    expect(judge.requests).toHaveLength(1);
    const [request] = judge.requests;
    expect(request.schema.required).toEqual(["reason", "correct"]);
    expect([request.system, request.prompt]).toEqual([call.system, call.prompt]);
    expect(JSON.stringify(request.body)).not.toContain("temperature");
  });

  test("is asked for JSON in the prompt when it has no structured output", async () => {
    const { ok, warnings } = await tryJudge(judge.definition(provider, "plain-model"));
    expect(ok).toBe(true);
    expect(warnings[0]).toContain("refuses structured output");
    expect(judge.requests.at(-1)).toMatchObject({ schema: undefined, system: expect.stringContaining('"required"') });
  });

  test("works with a model that refuses sampling parameters", async () => {
    const definition = { ...judge.definition(provider, "reasoning-model"), temperature: 0, max_output_tokens: 777 };
    expect(await tryJudge(definition)).toMatchObject({ ok: true });
    expect(JSON.stringify(judge.requests.at(-1).body)).toContain(":777");
  });

  test.each([
    ["length", "judge_reply_cut_off"],
    ["refused", "judge_refused"],
  ])("a reply that ends with %s is not a verdict", async (finish, code) => {
    judge.respond = () => ({ text: '{"reason":"It covers', finish });
    expect(await tryJudge(judge.definition(provider))).toMatchObject({ ok: false, error: { code } });
  });

  test("a wrong key is named as the fault and is not shown", async () => {
    const result = await tryJudge({ ...judge.definition(provider), api_key: "sk-wrong-canary-42" });
    expect(result.error.code).toBe("judge_unauthorized");
    expect(JSON.stringify(result)).not.toContain("canary");
  });

  test("a server error is not retried by the library", async () => {
    judge.respond = () => ({ status: 503, body: "<html>Down</html>" });
    expect((await tryJudge(judge.definition(provider))).error.code).toBe("judge_unavailable");
    expect(judge.requests).toHaveLength(1);
  });
});

test.each(JUDGE_PROVIDERS.filter((provider) => provider !== "anthropic"))("%s embeds text", async (provider) => {
  const result = await tryJudge({ ...judge.definition(provider), embedding_model: "letters" });
  expect(result).toMatchObject({ ok: true, embedding_dimensions: 26 });
});

test("Azure's dated API gets the deployment in the path", async () => {
  const result = await tryJudge({ ...judge.definition("azure", "our-judge"), api_version: "2025-04-01-preview" });
  const { pathname, search } = judge.requests[0].url;
  expect(result.ok).toBe(true);
  expect(pathname + search).toBe("/openai/deployments/our-judge/chat/completions?api-version=2025-04-01-preview");
});

test.each(["", "/", "/v1/", "/v1/chat/completions"])("a base_url that ends in %j reaches the server", async (path) => {
  expect(await tryJudge({ ...judge.definition(), base_url: judge.url + path })).toMatchObject({ ok: true });
});

test("a key that the model repeats is scrubbed from its reply", async () => {
  judge.respond = () => `You sent ${FAKE_JUDGE_KEY}`;
  expect((await tryJudge(judge.definition())).call.reply).toBe("You sent [secret]");
  expect(server.logs()).not.toContain(FAKE_JUDGE_KEY);
});

test("a judge that hangs times out", async () => {
  judge.respond = () => new Promise(() => {});
  expect((await tryJudge({ ...judge.definition(), timeout_seconds: 0.3 })).error.code).toBe("judge_timeout");
});

test("the timeout also covers a body that never ends", async () => {
  const stalling = await mockForTest((_, response) => void response.write('{"choices":'));
  const result = await tryJudge({ ...judge.definition(), base_url: stalling.url, timeout_seconds: 0.3 });
  expect(result.error.code).toBe("judge_timeout");
});

test("a server that is not running is named", async () => {
  const gone = await startMock(() => ({}));
  await gone.close();
  const { error } = await tryJudge({ ...judge.definition(), base_url: gone.url });
  expect(error).toMatchObject({ code: "judge_unreachable", message: expect.stringContaining(gone.url) });
});

test.each([
  ["a web page", { status: 200, body: "<html>Welcome</html>" }, "judge_bad_response"],
  ["an error under HTTP 200", { status: 200, body: { error: { message: "Upstream failed" } } }, "judge_bad_response"],
  ["an oversized reply", { status: 200, body: "x".repeat(10_000_001) }, "judge_reply_too_large"],
  ["a redirect", { status: 307, headers: { location: "/v1/chat/completions" }, body: "" }, "judge_redirected"],
])("%s is a fault", async (_, reply, code) => {
  judge.respond = () => reply;
  expect(await tryJudge(judge.definition())).toMatchObject({ ok: false, call: null, error: { code } });
  expect(judge.requests).toHaveLength(1);
});

test("a judge at an address that the server may not call is never contacted", async () => {
  await server.restart({ allowNetwork: [] });
  expect((await tryJudge(judge.definition())).error.code).toBe("address_not_allowed");
  expect(judge.requests).toEqual([]);
});
