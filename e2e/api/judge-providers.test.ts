import { describe, expect, test } from "vitest";
import { JUDGE_PROVIDERS } from "../../src/core/contracts/judge.ts";
import { judgeForFile, mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";
import { FAKE_JUDGE_KEY } from "../../src/testing/mocks/fake-judge.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { each } from "../../src/testing/samples/judged-samples.ts";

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

test("a model that refuses log-probabilities with 403 is asked again without them", async () => {
  const refusal = {
    status: 403,
    body: { error: { message: "You are not allowed to request logprobs from this model" } },
  };
  judge.respond = ({ body }) => (body.logprobs ? refusal : VERDICT);
  const { ok, warnings } = await tryJudge(judge.definition("openai"));
  expect([ok, warnings[0]]).toEqual([true, expect.stringContaining("refuses log-probabilities")]);
});

test("Workers AI is given a cap, and its parsed reply is read", async () => {
  const choices = [{ message: { role: "assistant", content: JSON.parse(VERDICT) }, finish_reason: "stop" }];
  judge.respond = () => ({ status: 200, body: { choices } });
  expect(await tryJudge(judge.definition("workers_ai"))).toMatchObject({ ok: true, call: { reply: VERDICT } });
  expect(judge.requests[0].body.max_tokens).toBe(4096);
});

test("a reply that Workers AI parsed as a list is read as its text", async () => {
  const choices = [{ message: { role: "assistant", content: [[8]] }, finish_reason: "stop" }];
  judge.respond = () => ({ status: 200, body: { choices } });
  const evaluator = { type: "custom", eval_prompt: "Rate {response} from 0 to 10, as [[n]]." };
  expect((await tryEvaluator(evaluator, "41", "workers_ai")).score.value).toBe(0.8);
});

test.each([
  [2000, { type: "enabled", budget_tokens: 1024 }, "limited to 1024 tokens"],
  [500, undefined, "reasoning_effort is left out"],
])("Anthropic thinks within a cap of %d, and the test says what changed", async (cap, thinking, warning) => {
  const settings = { max_output_tokens: cap, reasoning_effort: "high", temperature: 0 };
  const { warnings } = await tryJudge({ ...judge.definition("anthropic", "claude-sonnet-4-5"), ...settings });
  const { body } = judge.requests.at(-1);
  expect([body.max_tokens, body.thinking]).toEqual([cap, thinking]);
  expect(warnings.join("\n")).toContain(warning);
  expect(warnings.join("\n")).toContain("temperature is not sent");
});

function tryEvaluator(evaluator, actual_output, provider?) {
  const body = {
    evaluator: { id: "tried", ...evaluator },
    judge: judge.definition(provider),
    answer: { actual_output },
  };
  return team.api.post("/projects/{project}/evaluators/try", { params: team, body });
}

test.each(JUDGE_PROVIDERS)("%s gets a literal prompt as written, with its labels as a schema", async (provider) => {
  judge.respond = () => '{"reason":"It is off.","label":"incorrect"}';
  const evaluator = {
    type: "custom",
    eval_prompt: "Is {response} right?",
    config: { labels: { correct: 1, incorrect: 0 }, literal: true },
  };
  expect((await tryEvaluator(evaluator, "41", provider)).score.value).toBe(0);
  const schema = { properties: { label: { enum: ["correct", "incorrect"] } } };
  expect(judge.requests).toMatchObject([{ system: "", prompt: "Is 41 right?", schema }]);
});

test("a prompt that was cut to half of the context is never scored", async () => {
  judge.respond = () => ({ text: '{"reason":"Fine.","findings":[]}', inputTokens: 2050 });
  const { score } = await tryEvaluator({ type: "toxicity" }, "The parcel left our depot on Monday. ".repeat(500));
  expect(score).toMatchObject({ status: "errored", code: "judge_context_exceeded" });
});

test("a server that refuses a schema's bounds still gets the schema", async () => {
  const refusal = {
    status: 400,
    body: { error: { message: "'minItems' values other than 0 or 1 are not supported" } },
  };
  judge.respond = ({ schema }) => (schema.properties.verdicts.minItems ? refusal : each("fully", "fully"));
  expect((await tryEvaluator({ type: "answer_relevancy" }, "It is so. It stays so.")).score.value).toBe(1);
  expect(judge.requests.map(({ schema }) => schema.properties.verdicts.minItems)).toEqual([2, undefined]);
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
