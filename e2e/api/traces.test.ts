import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { startAssistant } from "../../examples/assistant/server.ts";
import { operatorOf } from "../../src/testing/api/accounts.ts";
import { resultsOf, runSuite } from "../../src/testing/api/runs.ts";
import { exchangeOf, newTraceId, otlpOf, postOtlp, sendSpans } from "../../src/testing/api/traces.ts";
import { mockForFile, serverForFile } from "../../src/testing/lifetimes.ts";
import { WEATHER_ANSWER, weatherModel } from "../../src/testing/mocks/weather-model.ts";
import { storeFiles } from "../../src/testing/server/store-files.ts";

const TRACES = "/projects/{project}/traces";
const SETTINGS = "/projects/{project}/trace-settings";
const PROTOBUF = { "content-type": "application/x-protobuf" };

// So small that the tests' traces spread over several generations of shards.
const server = await serverForFile({ bindings: { TRACE_SHARD_BYTES: "200000" } });
const model = await mockForFile(weatherModel);
const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 200 });

async function newSender() {
  const tenant = await server.newProject();
  const { api, project, organization } = tenant;
  const params = { project, organization };
  const { key } = await api.post("/projects/{project}/api-keys", { params, body: { name: "App", role: "ingest" } });
  return {
    ...tenant,
    params,
    key,
    send: (spans) => sendSpans(server, key, spans),
    list: async (query) => (await api.get(TRACES, { params, query: { limit: 1000, ...query } })).items,
    read: (trace) => api.get(`${TRACES}/{trace}`, { params: { project, trace } }),
  };
}

function inShards(use) {
  return storeFiles(server.dataDir)
    .filter((path) => /TraceShardObject.*[\da-f]{64}\.sqlite$/.test(path))
    .flatMap((path) => {
      using db = new DatabaseSync(path, { timeout: 10_000 });
      return db.prepare("SELECT 1 FROM sqlite_master WHERE name = 'chunks'").get() ? (use(db) ?? []) : [];
    });
}

function storedText() {
  const spans = (db) =>
    db
      .prepare("SELECT spans FROM chunks")
      .all()
      .map((chunk) => gunzipSync(chunk.spans));
  return inShards((db) => [...spans(db), JSON.stringify(db.prepare("SELECT * FROM traces").all())]).join("\n");
}

const WEATHER = {
  model: "stand-in-1",
  token_usage: { input_tokens: 41, output_tokens: 13, total_tokens: 54 },
  session_id: "session-1",
  user_id: "user-1",
  input: "What is the weather in Paris?",
  actual_output: WEATHER_ANSWER,
};
const WEATHER_IN_FULL = {
  ...WEATHER,
  system_prompt: "You report the weather.",
  tools_called: ["get_weather"],
  tool_calls: [{ name: "get_weather", arguments: { city: "Paris" } }],
};

test.each([
  ["@arizeai/openinference-instrumentation-openai", "proto", "gzip", WEATHER_IN_FULL],
  ["@traceloop/instrumentation-openai", "http", "gzip", WEATHER_IN_FULL],
  ["OpenTelemetry", "proto", "none", WEATHER_IN_FULL],
  ["LegacyOpenTelemetry", "http", "none", WEATHER_IN_FULL],
  // It puts messages in logs, and none on spans.
  ["@opentelemetry/instrumentation-openai", "proto", "none", { ...WEATHER, input: null, actual_output: null }],
])("an app traced with %s needs only the standard variables (%s, %s)", async (library, exporter, zip, expected) => {
  const sender = await newSender();
  const prices = [{ model: "stand-in-1", input_per_million: 1e6, output_per_million: 0 }];
  await sender.api.put("/projects/{project}/prices", { params: sender.params, body: { prices } });
  const env = {
    OPENAI_BASE_URL: model.url,
    OTEL_EXPORTER_OTLP_ENDPOINT: `${server.url}/api/v1/otlp`,
    OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${sender.key}`,
    OTEL_EXPORTER_OTLP_COMPRESSION: zip,
  };
  await promisify(execFile)(process.execPath, ["e2e/instrumented/app.js", library, exporter], { env });
  const [row, ...others] = await sender.list();
  expect(others).toEqual([]);
  expect(await sender.read(row.id)).toMatchObject({ ...row, ...expected, name: "POST /chat", cost_usd: 41 });
});

test.each(["genai", "openinference", "langchain", "openllmetry"])("what Python sent with %s is read", async (name) => {
  const sender = await newSender();
  const reply = await postOtlp(server, sender.key, readFileSync(`e2e/instrumented/${name}.pb`), PROTOBUF);
  expect([reply.status, reply.headers.get("content-type"), await reply.text()]).toEqual([
    200,
    PROTOBUF["content-type"],
    "",
  ]);
  const [row] = await sender.list();
  const retrieval_context = name === "langchain" ? ["Paris is mild in May.", "Paris lies on the Seine."] : [];
  expect(await sender.read(row.id)).toMatchObject({ ...row, ...WEATHER_IN_FULL, retrieval_context });
});

test("spans that come late, twice and out of order, across full shards and a crash, make whole traces", async () => {
  const sender = await newSender();
  const start = Date.now() - 60_000;
  const ids = Array.from({ length: 400 }, newTraceId);
  const [parent, id] = ["1".repeat(16), "2".repeat(16)];
  const attributes = () => ({ "gen_ai.usage.input_tokens": 5, filler: Array.from({ length: 200 }, newTraceId).join() });
  const children = ids.map((trace) => ({ trace, id, parent, start: start + 5, attributes: attributes() }));
  const roots = ids.map((trace) => exchangeOf(`Q ${trace}`, "A", { trace, id: parent, start }));
  for (let from = 0; from < 400; from += 100) await sender.send(children.slice(from, from + 100));
  await server.restart();
  await Promise.all([sender.send(roots), sender.send([...children, ...roots.toReversed()])]);

  const listed = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await sender.api.get(TRACES, { params: sender.params, query: { limit: 70, cursor } });
    listed.push(...page.items);
    cursor = page.next_cursor;
  }
  expect(listed.map((row) => row.id).sort()).toEqual(ids.toSorted());
  for (const row of listed) {
    expect(row).toMatchObject({
      input: `Q ${row.id}`,
      span_count: 2,
      latency_ms: 105,
      token_usage: { total_tokens: 5 },
    });
  }
  for (const trace of [ids[0], ids[399]])
    expect((await sender.read(trace)).spans).toMatchObject([{ id: parent }, { id }]);
  expect(inShards((db) => db.prepare("SELECT 1 FROM traces WHERE input LIKE 'Q %'").get()).length).toBeGreaterThan(4);
});

test("traces are filtered, searched and charted", async () => {
  const sender = await newSender();
  const now = Date.now();
  const priced = { "gen_ai.request.model": "small", "gen_ai.usage.cost": 0.5, "session.id": "s1" };
  const spans = [
    exchangeOf("Größe?", `${"Long. ".repeat(300)}100% needle`, {
      start: now - 1000,
      end: now + 1000,
      attributes: priced,
    }),
    exchangeOf("Broken", "", { start: now - 2000, error: "Timeout", attributes: { "user.id": "ann" } }),
    exchangeOf("Old", "Yes", { start: now - 3 * 86_400_000 }),
  ];
  await sender.send(spans);
  const found = async (query) => (await sender.list(query)).map(({ input }) => input).join();
  expect(await found()).toBe("Größe?,Broken,Old");
  const first = [{ search: "GRÖSSE" }, { search: "100% NEEDLE" }, { search: spans[0].trace }, { model: "small" }];
  for (const query of [...first, { session_id: "s1" }, { min_latency_ms: 500 }])
    expect(await found(query)).toBe("Größe?");
  for (const query of [{ status: "error" }, { user_id: "ann" }]) expect(await found(query)).toBe("Broken");
  expect(await found({ to: new Date(now - 9000).toISOString(), service: "shop" })).toBe("Old");
  for (const search of ["_", "%%", "Long. Long. Long. Short"]) expect(await found({ search })).toBe("");
  expect((await sender.list())[0].actual_output).toHaveLength(501);
  const chart = await sender.api.get("/projects/{project}/trace-chart", { params: sender.params });
  expect(chart.total).toEqual({
    traces: 2,
    errors: 1,
    passed: 0,
    failed: 0,
    p50_ms: 100,
    p95_ms: 2000,
    tokens: 0,
    cost_usd: 0.5,
  });
  expect(chart.points.reduce((sum, point) => sum + point.traces, 0)).toBe(2);
});

test("a key that sends can do nothing else, and another tenant can neither read nor add to a trace", async () => {
  const [ours, theirs] = await Promise.all([newSender(), newSender()]);
  const span = exchangeOf("Ours", "Yes");
  await ours.send([span]);
  for (const path of ["/me", `/projects/${ours.project}/traces`, `/projects/${ours.project}/traces/${span.trace}`]) {
    const reply = await fetch(`${server.url}/api/v1${path}`, { headers: { authorization: `Bearer ${ours.key}` } });
    expect(reply.status).toBe(403);
  }
  expect((await postOtlp(server, (await server.newProject("viewer")).apiKey, otlpOf([span]))).status).toBe(403);
  await expect(theirs.read(span.trace)).rejects.toMatchObject({ problem: { status: 404 } });
  await theirs.send([exchangeOf("Theirs", "No", { trace: span.trace })]);
  expect(await ours.read(span.trace)).toMatchObject({ input: "Ours", span_count: 1 });
  expect(await theirs.read(span.trace)).toMatchObject({ input: "Theirs", span_count: 1 });
});

test("bad spans are rejected alone, and bad requests are refused as OTLP has it", async () => {
  const sender = await newSender();
  const post = async (body, headers, key = sender.key) => {
    const reply = await postOtlp(server, key, body, headers);
    return [reply.status, await reply.text()];
  };
  const good = exchangeOf("Good", "Yes");
  const bad = [{ trace: "0".repeat(32) }, { trace: newTraceId(), start: 1_800_000 }, exchangeOf("x".repeat(1e6), "")];
  const [status, text] = await post(otlpOf([...bad, good]));
  expect([status, JSON.parse(text).partialSuccess]).toEqual([
    200,
    { rejectedSpans: "3", errorMessage: expect.stringMatching(/trace id.*nanoseconds.*1 MB/) },
  ]);
  expect(await sender.list()).toMatchObject([{ id: good.trace }]);
  const crowd = (length) => otlpOf(Array.from({ length }, () => ({ trace: good.trace, parent: "1".repeat(16) })));
  expect(await post(crowd(5_001))).toEqual([200, expect.stringMatching(/"3".*5,000 spans/)]);

  const gzip = { "content-encoding": "gzip" };
  expect(await post(crowd(10_001))).toEqual([413, expect.stringContaining("10,000 spans")]);
  expect(await post(gzipSync(Buffer.alloc(17e6)), gzip)).toEqual([413, expect.stringContaining("16 MB")]);
  expect(await post("{}", gzip)).toEqual([400, expect.stringContaining("gzip")]);
  expect(await post("{")).toEqual([400, expect.stringMatching(/^{"code":3,"message":/)]);
  expect(await post("{}", { "content-type": "application/grpc" })).toEqual([415, expect.stringContaining("PROTOCOL")]);
  expect(await post("", PROTOBUF)).toEqual([200, ""]);
  // A google.rpc.Status with the code 16.
  expect(await post("", PROTOBUF, "plk_unknown")).toEqual([401, expect.stringContaining("\b\x10\x12")]);
});

test("traces count against the storage quota, past which senders are told to wait", async () => {
  const sender = await newSender();
  const { params } = sender;
  const QUOTAS = "/operator/organizations/{organization}/quotas";
  await operatorOf(server).patch(QUOTAS, { params, body: { stored_bytes: 1000 } });
  const span = exchangeOf("First", "Yes");
  await sender.send([span]);
  await eventually(async () => (await operatorOf(server).get(QUOTAS, { params })).usage.stored_bytes).toBeGreaterThan(
    0,
  );
  const refused = await postOtlp(server, sender.key, otlpOf([exchangeOf("Second", "No")]));
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "60"]);
  await sender.api.delete(`${TRACES}/{trace}`, { params: { ...params, trace: span.trace } });
  await eventually(async () => (await postOtlp(server, sender.key, otlpOf([span]))).status).toBe(200);
});

test("credentials, and what a project masks, are never stored", async () => {
  const sender = await newSender();
  const save = (body) => sender.api.put(SETTINGS, { params: sender.params, body });
  await expect(save({ masked_patterns: ["a", "("] })).rejects.toThrow("masked_patterns[1]");
  await save({ masked_attributes: ["iban"], masked_patterns: [String.raw`\d{3}-\d{4}`] });
  const attributes = { "user.iban": "DE-hidden", "http.request.header.x-api-key": "key-hidden" };
  await sender.send([exchangeOf("Call 555-0199", `It is ${sender.key}`, { attributes, error: "No line 555-0199" })]);
  expect(await sender.list()).toMatchObject([{ input: "Call [secret]", actual_output: "It is [secret]" }]);
  const stored = storedText();
  expect(stored).toContain("Call [secret]");
  for (const hidden of ["-hidden", "555-0199", sender.key]) expect(stored.includes(hidden), hidden).toBe(false);
});

test("one user's traces, expired traces and a project's are removed from storage, and no others", async () => {
  const sender = await newSender();
  const { api, params } = sender;
  const of = (user, length) =>
    Array.from({ length }, () => exchangeOf(`Asked by ${user}`, "Yes", { attributes: { "user.id": user } }));
  const kept = of("bea", 10);
  await sender.send([...of("cal", 900), ...kept]);
  const deletion = await api.post("/projects/{project}/trace-deletions", { params, body: { user_id: "cal" } });
  expect([deletion.deleted, storedText().includes("Asked by cal")]).toEqual([900, false]);
  expect(await sender.read(kept[0].trace)).toMatchObject({ input: "Asked by bea" });

  await server.restart({}, () =>
    inShards((db) => db.exec("UPDATE chunks SET received_at = received_at - 3 * 86400000")),
  );
  await sender.send(of("dee", 1));
  await api.patch("/projects/{project}", { params, body: { retention_days: 2 } });
  await eventually(() => sender.list()).toMatchObject([{ user_id: "dee" }]);
  expect(storedText().includes("Asked by bea")).toBe(false);

  await api.delete("/projects/{project}", { params });
  await eventually(() => storedText().includes("Asked by dee")).toBe(false);
});

test("traces become cases once, by their ids or by a filter, each with a link back", async () => {
  const sender = await newSender();
  const { api, project } = sender;
  const chat = [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Hello" },
    { role: "user", content: "Tents?" },
  ];
  const talk = { trace: newTraceId(), attributes: { "gen_ai.input.messages": JSON.stringify(chat) } };
  const [bad, other] = [exchangeOf("007", "No idea"), exchangeOf("Hours?", "No idea")];
  await sender.send([bad, other, talk, { trace: newTraceId() }]);
  const body = { name: "Questions", cases: [{ question: "Old", expected: "Yes" }] };
  const params = {
    project,
    dataset: (await api.post("/projects/{project}/datasets", { params: { project }, body })).id,
  };
  const add = (body) => api.post("/projects/{project}/datasets/{dataset}/traces", { params, body });
  const cases = async () => (await api.get("/projects/{project}/datasets/{dataset}/cases", { params })).items;
  const [old] = await cases();
  expect(await add({ trace_ids: [bad.trace], expected_output: "Bond" })).toMatchObject({
    added: 1,
    dataset: { version: 2 },
  });
  expect(await add({ filter: {}, tags: ["production"] })).toMatchObject({ added: 2, without_input: 1 });
  expect(await add({ filter: { search: "no idea" } })).toMatchObject({ added: 0, dataset: { version: 3 } });
  expect(await cases()).toEqual(
    expect.arrayContaining(
      [
        { id: old.id, input: "Old", expected_output: "Yes" },
        { input: "007", expected_output: "Bond", variables: { trace_id: bad.trace, production_answer: "No idea" } },
        { input: "Hours?", tags: ["production"] },
        { turns: ["Hi", "Tents?"] },
      ].map((fields) => expect.objectContaining(fields)),
    ),
  );
});

test("a run reads tools and passages from the system's spans, which stay out of production's", async () => {
  const sender = await newSender();
  const collector = { url: `${server.url}/api/v1/otlp/v1/traces`, headers: { authorization: `Bearer ${sender.key}` } };
  const assistant = await startAssistant({ port: 0, collector });
  onTestFinished(assistant.close);
  const run = await runSuite(sender, {
    connector: {
      url: `${assistant.url}/chat`,
      body: '{"message": "{{input}}"}',
      response: { actual_output: "answer", from_trace: true },
    },
    cases: [
      { input: "What does a return label cost?", expected_tools: ["search_articles"] },
      { input: "Is the rain jacket in stock?", expected_tools: ["search_articles"] },
      {
        turns: ["Is the child seat in stock?", "Where is order 1063?"],
        expected_tools: ["check_stock", "look_up_order"],
      },
    ],
    evaluators: ["tool_correctness"],
  });
  expect(await resultsOf(sender, run)).toMatchObject([
    {
      status: "passed",
      retrieval_context: expect.arrayContaining([expect.stringContaining("4.90")]),
      model: "demo-assistant-1",
    },
    { status: "failed", tools_called: ["check_stock"] },
    { status: "passed" },
  ]);
  const params = { project: sender.project, run: run.id, result: "2" };
  const { trace_ids } = await sender.api.get("/projects/{project}/runs/{run}/results/{result}", { params });
  expect(await Promise.all(trace_ids.map(sender.read))).toMatchObject([
    { source: "run", input: "Is the child seat in stock?" },
    { input: "Where is order 1063?" },
  ]);
  expect([(await sender.list()).length, (await sender.list({ source: "run" })).length]).toEqual([0, 4]);
});
