import * as fc from "fast-check";
import nunjucks from "nunjucks";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { AppError } from "../../errors.ts";
import { importPromptfoo } from "./index.ts";
import { answerPath } from "./providers/answer-path.ts";

const http = (config = {}) => ({
  id: "https://bot.example.com/chat",
  config: { method: "POST", body: { message: "{{prompt}}" }, transformResponse: "json.answer", ...config },
});

async function imported(config, files = {}) {
  const text = typeof config === "string" ? config : stringify({ prompts: ["{{q}}"], providers: [http()], ...config });
  const folder = {
    open: async (path) => (path in files ? new Blob([files[path]]) : undefined),
    find: async (pattern) => Object.keys(files).filter((path) => path.startsWith(pattern.split("*")[0])),
  };
  const { suites, notes } = await importPromptfoo({ path: "config.yaml", bytes: new Blob([text]) }, folder);
  return { ...suites[0], suites, notes: notes.map(({ place, message }) => `${place}: ${message}`).join("\n") };
}
const one = (test, config = {}, files = {}) => imported({ tests: [{ vars: { q: "Hi" }, ...test }], ...config }, files);

test.each([
  "{% set n = q | upper %}{{ n }}{% if q %}{% set q = q ~ 1 %}{% endif %}{{ q }}",
  "{% set both %}{{ q }}, {{ q }}{% endset %}{{ both }}",
  "{{ q is defined }} {{ z is defined }} {{ z is not defined }} {{ z is undefined }}",
  "{{ 'H' in q }} {{ q in ['a', 'Hi'] }} {{ q not in ['a'] }}",
  "{{ 7 - 2 - 1 }} {{ 2 * 3 + 1 }} {{ 1 + (6 / 4) }} {{ 7 % 4 }} {{ q + 1 }}",
])("%s is filled as Nunjucks fills it", async (template) => {
  const { cases } = await one({}, { prompts: [template] });
  expect(cases[0].input).toBe(new nunjucks.Environment([], { autoescape: false }).renderString(template, { q: "Hi" }));
});

describe("tests", () => {
  test("a key of an assertion that has no effect is listed", async () => {
    const { notes } = await one({ assert: [{ type: "levenshtein", value: "a", treshold: 1 }] });
    expect(notes).toContain("assert[0].treshold");
  });

  test("a key that all tests share is the connector's secret, and in no case", async () => {
    const provider = http({ headers: { Authorization: "Bearer {{t}}" }, body: { q: "{{prompt}}", api_key: "{{k}}" } });
    const defaultTest = { vars: { t: "canary-1a2b", k: "canary-3c4d" } };
    const { suite, cases } = await one({}, { providers: [provider], defaultTest });
    expect(JSON.stringify(cases)).not.toContain("canary");
    expect(suite.connector).toMatchObject({ secrets: defaultTest.vars, body: expect.stringContaining("{{secret.k}}") });
    expect(suite.connector.headers[0].value).toBe("Bearer {{secret.t}}");
  });

  test("each prompt and each choice of variables is a case, and what all check is the suite's", async () => {
    const { suite, cases, notes } = await imported(
      {
        prompts: ["file://prompts.txt"],
        assertionTemplates: { short: { type: "word-count", value: { max: 9 } } },
        defaultTest: { vars: { id: 7 }, assert: [{ $ref: "#/assertionTemplates/short" }] },
        tests: [
          { description: "city", vars: { q: ["Oslo", "Rome"] }, assert: [{ type: "not-icontains", value: "{{q}}!" }] },
        ],
      },
      { "prompts.txt": "Ask {{q}}\r\n---\r\nTell {{ q | upper }} {{id}}\r\n" },
    );
    expect(cases.map(({ id, input }) => [id, input])).toEqual([
      ["city / prompt 1", "Ask Oslo"],
      ["city / prompt 2", "Tell OSLO 7"],
      ["city / prompt 1 (2)", "Ask Rome"],
      ["city / prompt 2 (2)", "Tell ROME 7"],
    ]);
    expect(cases[2]).toMatchObject({
      var_id: 7,
      checks: [{ config: { type: "icontains", not: true, value: "Rome!" } }],
    });
    expect(suite.evaluators).toMatchObject([{ id: "word-count", config: { json: { max: 9 } } }]);
    expect(notes).toBe("");
  });

  test.each([",", ";"])("a table's cells are assertions, with %s between them", async (delimiter) => {
    const rows = [
      ["q", "__expected1", "__expected2", "__metadata:topic"],
      ["a", "Note: Oslo", '"not-contains-any: x, ""y, z"""', "cities"],
      ["b", "levenshtein: Oslo", "is-json", ""],
      ["c", "", "python: 1", ""],
    ];
    const table = rows.map((row) => row.join(delimiter)).join("\r\n");
    const { cases, notes, blocked } = await imported({ tests: "file://t.csv" }, { "t.csv": `\ufeff${table}` });
    expect(cases.map(({ checks }) => checks.map(({ config }) => config))).toMatchObject([
      [
        { type: "equals", value: "Note: Oslo" },
        { type: "contains-any", not: true, values: ["x", "y, z"] },
      ],
      [{ type: "levenshtein", value: "Oslo", threshold: 0.75 }, { type: "is-json" }],
      [{ type: "not-imported" }],
    ]);
    expect([cases[0].tags, blocked]).toEqual([["topic: cities"], 1]);
    expect(notes).toContain('t.csv: row 4, column "__expected2": This is code');
  });

  test("scenarios, patterns of files and variables from files are read", async () => {
    const { cases, notes } = await imported(
      { scenarios: [{ config: [{ vars: { lang: "no" } }, { vars: { lang: "de" } }], tests: ["file://t/*.yaml"] }] },
      { "t/a.yaml": "- vars: { q: 'file://q.txt' }", "q.txt": "In {{lang}}, {{unset}}\n" },
    );
    expect(notes).toContain("t/a.yaml: Some tests have no assert");
    expect(cases.map(({ input }) => input)).toEqual(["In no, {{unset}}", "In de, {{unset}}"]);
  });

  test.each([
    [{ assert: [{ type: "javascript", value: "true" }] }, "tests[0].assert[0]"],
    [{ assert: [{ type: "equals", value: "file://answer.py" }] }, "assert[0].value"],
    [{ assert: [{ type: "contains", value: "a", transform: "output.x" }] }, "assert[0].transform"],
    [{ assert: [{ type: "not-regex", value: "(?i)a" }] }, "assert[0]"],
    [{ assert: [{ type: "not-contains", value: "{{unset}}" }] }, "assert[0]"],
    [{ assert: [{ type: "contains", value: "{{env.SECRET}}" }] }, "env.SECRET"],
    [{ assert: [{ $ref: "#/nothing" }] }, "no type"],
    [{ assert: [{ type: "context-faithfulness" }] }, "variable context"],
    [{ assert: [{ type: "assert-set", assert: [{ type: "is-sql" }] }], threshold: 0 }, "is-sql"],
    [{ asserts: [{ type: "is-json" }] }, "belong under assert"],
    [{ __expected: "contains: a" }, "only in CSV"],
    [{ tests: [{ assert: [{ type: "is-json" }] }] }, "no key above it"],
    [{ options: { transform: "output.trim()" } }, "options.transform"],
    [{ vars: { q: "file://q.js" } }, "vars.q"],
    [{ vars: { q: '{{ q.constructor.constructor("throw 1")() }}' } }, "calls a function"],
    [{ path: "file://make.py:tests" }, "never run"],
  ])("%j is listed, and cannot pass", async (test, note) => {
    const { blocked, cases, notes } = await one(test);
    expect([blocked, cases.length]).toEqual([1, 1]);
    expect(notes).toMatch(/^config\.yaml:\d+: /m);
    expect(notes).toContain(note);
  });

  test("judged assertions get our metrics and a judge, and each must reach a test's threshold", async () => {
    const assert = [
      { type: "llm-rubric", value: "Polite about {{q}}" },
      { type: "not-similar", value: "No" },
      { type: "is-json" },
    ];
    const defaultTest = {
      options: { provider: { id: "openai:chat:judge", config: { apiBaseUrl: "https://llm.example.com/v1" } } },
    };
    const { suite, cases } = await one({ assert, threshold: 0.75 }, { defaultTest });
    expect(cases[0].checks).toMatchObject([
      { config: { type: "assert-set", threshold: 0.75, assert: [{ type: "is-json" }] } },
      { type: "custom_eval", threshold: 0.75, config: { criteria: ["Polite about Hi"] } },
      { type: "semantic_similarity", threshold: 0.25, negate: true, expected: "No" },
    ]);
    expect(suite.judge).toMatchObject({ provider: "openai_compatible", model: "judge", api_key: "${OPENAI_API_KEY}" });
  });

  test("a missing file, and a file that is no configuration, stop the import", async () => {
    await expect(imported({ tests: ["file://gone.csv"] })).rejects.toThrow(/config\.yaml:\d+: tests\[0\]: .*gone\.csv/);
    await expect(imported("name: a suite")).rejects.toThrow("not a promptfoo configuration");
  });
});

describe("providers", () => {
  test.each([
    [{ message: "{{ prompt }}", user: "{{q | lower}}", key: "{{env.KEY}}" }],
    ['{"message": {{ prompt | dump }}, "user": "{{ q | replace("Hi", "hi") }}", "key": "{{ env.KEY }}"}'],
  ])("the body %j becomes placeholders and columns", async (body) => {
    const headers = { "Content-Type": "application/json" };
    const { suite, cases } = await one(
      {},
      { providers: [http({ body, headers, auth: { type: "bearer", token: "{{env.TOKEN}}" } })] },
    );
    expect(JSON.parse(suite.connector.body)).toEqual({ message: "{{input}}", user: "{{request_2}}", key: "${KEY}" });
    expect(suite.connector.headers).toContainEqual({ name: "Authorization", value: "Bearer ${TOKEN}", secret: true });
    expect(cases).toMatchObject([{ input: "Hi", request_2: "hi" }]);
  });

  test("a raw request is read, and a key in clear is marked and named", async () => {
    const request =
      "POST /v1?q={{q}} HTTP/1.1\nHost: bot.example.com\nX-Api-Key: k3y-0123456789\nContent-Length: 9\n\n{{prompt}}";
    const { suite, notes } = await one({}, { providers: [{ id: "https", config: { request, useHttps: true } }] });
    expect(suite.connector).toMatchObject({
      url: "https://bot.example.com/v1?q={{q}}",
      headers: [{ name: "X-Api-Key", secret: true }],
      body: "{{input}}",
    });
    expect(notes).toContain("in clear");
    expect(notes).not.toContain("k3y");
  });

  test("each provider that can be called is a suite, and a chat prompt is sent as messages", async () => {
    const chat = JSON.stringify([
      { role: "system", content: "Be brief." },
      { role: "user", content: "{{q}}" },
    ]);
    const providers = ["file://mine.py", "openai:gpt-4o-mini", { "groq:llama": { config: { temperature: 1 } } }];
    const { suites, cases, notes } = await one({ vars: { q: 'Say "hi"' } }, { providers, prompts: [chat] });
    expect(suites.map(({ suite }) => JSON.parse(suite.connector.body))).toEqual([
      { model: "gpt-4o-mini", messages: "{{chat_messages}}", temperature: 0, max_tokens: 1024 },
      { model: "llama", messages: "{{chat_messages}}", temperature: 1, max_tokens: 1024 },
    ]);
    expect(cases).toMatchObject([{ input: 'Say "hi"', chat_messages: [{ role: "system" }, { content: 'Say "hi"' }] }]);
    expect(notes).toContain("providers[0]: This is code");
    const plain = await one({}, { providers });
    expect(JSON.parse(plain.suite.connector.body).messages).toEqual([{ role: "user", content: "{{input}}" }]);
  });

  test.each([
    ["json.choices[0].message.content", "choices[0].message.content"],
    ["json?.data?.['the text']", 'data["the text"]'],
    ["(body) => body.messages.at(-1).text", "messages[-1].text"],
    ["(json, text) => { return { output: json.a, tokenUsage: { total: json.n } }; }", "a"],
    ["JSON.parse(text).a", "a"],
    ["text", "$"],
    ["json.a?.b ?? ''", "a.b"],
    ["json.a || json.b", undefined],
    ["json.a.trim()", undefined],
    ["json.items.length", undefined],
    ["({ output: json.a, error: json.error })", undefined],
    ["jsonx.a", undefined],
  ])("transformResponse %s reads %s", (code, path) => {
    expect(answerPath(code)?.path).toBe(path);
  });
});

test("no configuration throws an uncoded error", async () => {
  const key = fc.constantFrom(
    ..."vars assert type value options threshold weight metadata id config body url auth headers prompts $ref".split(
      " ",
    ),
  );
  const leaf = fc.constantFrom(
    null,
    0,
    -1,
    true,
    "",
    "http",
    "openai:m",
    "{{",
    "{{a|nope}}",
    "{% if %}",
    "file://x",
    "#/tests",
    "assert-set",
    "equals",
    "is-json",
    "word-count",
    "g-eval",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      leaf,
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 5 }),
    ),
  }));
  const assertion = fc.record({ type: leaf, value, threshold: value, weight: leaf }, { requiredKeys: ["type"] });
  const tests = fc.oneof(value, fc.record({ assert: fc.array(assertion, { maxLength: 3 }) }));
  const config = fc.record(
    { prompts: value, providers: value, tests, defaultTest: value, scenarios: value },
    { requiredKeys: ["tests"] },
  );
  await fc.assert(
    fc.asyncProperty(config, async (written) => {
      await imported(JSON.stringify(written)).catch((error) => expect(error).toBeInstanceOf(AppError));
    }),
    { seed: 1, numRuns: 400 },
  );
});
