import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { beforeEach, describe, expect, test } from "vitest";
import { tryConnector } from "../../src/testing/api/connectors.ts";
import { resultsOf, runSuite } from "../../src/testing/api/runs.ts";
import { mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { sse } from "../../src/testing/mocks/streams.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

let tenant: TestProject;

const server = await sharedServer();
const endpoint = await mockForFile();
beforeEach(async () => {
  tenant = await server.newProject();
});

const attempt = (definition = {}, sample = {}) => tryConnector(tenant, { url: endpoint.url, ...definition }, sample);
const failure = (code, message = /./) => ({ answer: null, error: { code, message: expect.stringMatching(message) } });
const STREAM = { response: { format: "sse", actual_output: "content" } };

test("the request that a test shows is the one that arrived", async () => {
  const input = 'Say "ok"\nD:\\new & {{city}} #2 +5% ✓';
  const definition = { url: `${endpoint.url}/ask?q={{input}}`, headers: [{ name: "X-City", value: "{{city}}" }] };
  const { exchanges, answer } = await attempt(definition, { input, variables: { city: "Oslo" } });
  const [arrived] = endpoint.requests;
  const { url, headers, body } = exchanges[0].request;

  expect([arrived.json(), [...arrived.query], answer.actual_output]).toEqual([{ input }, [["q", input]], "ok"]);
  expect([url, body]).toEqual([endpoint.url + arrived.url, arrived.body]);
  expect(headers.map(({ name }) => name)).toEqual([
    "X-City",
    "User-Agent",
    "Content-Type",
    "Idempotency-Key",
    "traceparent",
  ]);
  for (const { name, value } of headers) expect(arrived.headers[name.toLowerCase()]).toBe(value);
});

const typed = (bytes, type, init = {}) => new Response(bytes, { ...init, headers: { "content-type": type } });
const GREETING = '{"answer": "Grüße"}';
const LATIN = Buffer.from(GREETING, "latin1");

test.each([
  ["application/json", Buffer.from(`\ufeff${GREETING}`)],
  ["application/json;charset=ISO-8859-1", LATIN],
  ['application/json; Charset="windows-1252"', LATIN],
  ["application/json; charset=utf-16", Buffer.from(`\ufeff${GREETING}`, "utf16le")],
])("a reply of type %s is read in its encoding, whole or in chunks", async (type, bytes) => {
  const whole = (_, response) => response.setHeader("content-type", type).end(bytes);
  for (endpoint.respond of [whole, () => typed(bytes, type)]) {
    expect((await attempt()).answer.actual_output).toBe("Grüße");
  }
});

describe("each failure has a code and says what to do", () => {
  test.each([
    ["credentials_refused", () => new Response("No", { status: 401 }), /401.*secret/],
    ["request_rejected", () => Response.json({ answer: "Not here" }, { status: 404 }), /404.*Not here/],
    ["redirect", () => Response.redirect(`${endpoint.url}/new`, 307), /\/new/],
    ["rate_limited", () => new Response(null, { status: 429 }), /429/],
    ["network_error", (_, response) => response.destroy(), /Check the address/],
    ["response_not_json", () => new Response("data: Hi\n\n"), /format to sse/],
    ["response_not_text", () => typed(LATIN, "application/json"), /as UTF-8 text.*charset/],
    ["response_not_text", () => typed(LATIN, "application/json; charset=runes"), /as runes text/],
    ["server_error", () => typed(LATIN, "text/html; charset=runes", { status: 502 }), /502/],
    ["response_too_large", () => new Response("x".repeat(10_000_001)), /10 MB/],
    [
      "response_too_large",
      () => new Response(gzipSync("x".repeat(30e6)), { headers: { "content-encoding": "gzip" } }),
      /10 MB/,
    ],
  ])("%s", async (code, handler, message) => {
    endpoint.respond = handler;
    expect(await attempt({ response: { format: "json", actual_output: "answer" } })).toMatchObject({
      ok: false,
      ...failure(code, message),
    });
    // A reset may be that of a kept-alive connection, and is sent again a few times.
    expect(endpoint.requests.length).toBeLessThanOrEqual(code === "network_error" ? 4 : 1);
  });

  test("timeout, before the reply or in the middle of it", async () => {
    for (endpoint.respond of [() => {}, (_, response) => void response.write("{")]) {
      expect(await attempt({ timeout_seconds: 0.3 })).toMatchObject(
        failure("timeout", /0\.3 s.*timeout_seconds.*polling/),
      );
    }
  });

  test("network_error, when nothing listens", async () => {
    const closed = await startMock(() => ({}));
    await closed.close();
    expect(await attempt({ url: closed.url })).toMatchObject(
      failure("network_error", /Could not reach http:\/\/127\.0\.0\.1:\d+, [^(]*$/),
    );
  });

  test("no_match, which does not fail the test itself", async () => {
    expect(await attempt({ response: { actual_output: "reply" } })).toMatchObject({
      ok: true,
      ...failure("no_match", /It may be at answer/),
    });
  });
});

describe("streams", () => {
  test("one byte a write gives the same text", async () => {
    endpoint.respond = async (_, response) => {
      for (const byte of Buffer.from(sse({ content: "Grü" }, { content: "ße" }).replaceAll("\n", "\r\n"))) {
        response.write(Buffer.of(byte));
        await sleep(1);
      }
      response.end();
    };
    expect((await attempt(STREAM)).answer.actual_output).toBe("Grüße");
  });

  test("time to first text skips reasoning, and the end marker ends a connection that stays open", async () => {
    const chunk = (delta) => sse({ choices: [{ delta }] });
    endpoint.respond = async (_, response) => {
      for (const text of [chunk({ reasoning_content: "Hmm" }), chunk({ content: "Hi" }), sse("[DONE]")]) {
        response.write(text);
        await sleep(400);
      }
    };
    const { answer } = await attempt(STREAM);
    expect(answer.actual_output).toBe("Hi");
    expect(answer.first_text_ms).toBeGreaterThanOrEqual(390);
    expect(answer.latency_ms).toBeGreaterThanOrEqual(Math.max(780, answer.first_text_ms));
  });

  test("a connection lost in the middle is not an answer", async () => {
    endpoint.respond = (_, response) =>
      void response.write(sse("Half an ans"), () => setTimeout(() => response.destroy(), 50));
    expect(await attempt(STREAM)).toMatchObject(failure("network_error"));
  });
});

describe("jobs", () => {
  const job = (polling = {}) => ({
    headers: [{ name: "X-Team", value: "blue" }],
    polling: {
      status_url: `${endpoint.url}/jobs/{{response.id}}`,
      status_field: "status",
      error_field: "error",
      interval_ms: 10,
      ...polling,
    },
  });
  const replyInTurn = (...replies) => {
    endpoint.respond = () => replies[Math.min(endpoint.requests.length, replies.length) - 1];
  };

  test("are polled through unknown statuses and failing requests, with the same headers", async () => {
    const started = new Response('{"id": 12345678901234567890, "answer": "Not yet"}', { status: 202 });
    replyInTurn(started, { status: "warming" }, new Response("", { status: 502 }), new Response("", { status: 429 }), {
      status: "Completed",
      answer: "ok",
    });
    const { answer, exchanges } = await attempt(job());
    expect([answer.actual_output, exchanges.map(({ response }) => response.status)]).toEqual(["ok", [202, 200]]);
    const polls = endpoint.requests
      .slice(1)
      .map(({ method, path, headers }) => [method, path, headers["x-team"], headers["idempotency-key"]]);
    expect(polls).toEqual(Array(4).fill(["GET", "/jobs/12345678901234567890", "blue", undefined]));
  });

  test("without a status field, are done once the answer is there; the address may come from a header", async () => {
    replyInTurn(
      new Response(null, { status: 202, headers: { location: "/work/1" } }),
      { answer: null },
      { answer: "ok" },
    );
    const { answer } = await attempt(
      job({ status_field: "", status_url: "{{response.headers.location}}", method: "POST" }),
    );
    expect([answer.actual_output, endpoint.requests[2]]).toMatchObject(["ok", { method: "POST", path: "/work/1" }]);
  });

  test.each([
    ["job_id_not_found", [{ job_id: 1 }], /\{\{response\.id\}\}/],
    ["job_failed", [{ id: 1 }, { status: "failed", error: { message: "Out of memory" } }], /Out of memory/],
    ["job_timeout", [{ id: 1 }, { status: "running" }], /1\.5 s \(last status: running\)/],
  ])("can end in %s", async (code, replies, message) => {
    replyInTurn(...replies);
    expect(await attempt(job({ timeout_seconds: 1.5 }))).toMatchObject({ ok: false, ...failure(code, message) });
  });
});

test("a status URL that is not found is named early, unless that is how a job is pending", async () => {
  const polling = { status_url: `${endpoint.url}/jobs/{{response.id}}`, interval_ms: 100 };
  endpoint.respond = ({ method }) => (method === "POST" ? { id: 1 } : new Response("", { status: 404 }));
  expect(await attempt({ polling })).toMatchObject(failure("job_not_found", /\/jobs\/1 keeps answering HTTP 404/));
  const patient = { ...polling, pending_values: [404], timeout_seconds: 0.3 };
  expect(await attempt({ polling: patient })).toMatchObject(failure("job_timeout"));
});

describe("a content coding", () => {
  const body = Buffer.from('{"answer": "Grüße"}');
  // A frame of one block that is stored as it is, since Node 20 cannot write zstd.
  const zstd = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, body.length, (body.length << 3) | 1, 0, 0, ...body]);
  const coded = (coding, bytes) => {
    endpoint.respond = () => new Response(bytes, { headers: { "content-encoding": coding } });
    return attempt();
  };

  test.each([
    ["deflate", deflateSync(body)],
    ["deflate", deflateRawSync(body)],
    ["zstd", zstd],
  ])("%s is read", async (coding, bytes) => expect((await coded(coding, bytes)).answer.actual_output).toBe("Grüße"));

  test("is named if it is unknown, and cannot unpack past the limit", async () => {
    expect(await coded("lzma", deflateSync(body))).toMatchObject(failure("response_not_text", /content coding, lzma/));
    expect(await coded("deflate", deflateSync(Buffer.alloc(50_000_000)))).toMatchObject(failure("response_too_large"));
  });
});

test("a test with no format ends at a stream's [DONE], though pings keep the connection open", async () => {
  endpoint.respond = (_, response) => {
    response.write(sse({ token: "ok" }, "[DONE]"));
    const pings = setInterval(() => response.write(": ping\n\n"), 20);
    response.on("close", () => clearInterval(pings));
  };
  expect(await attempt({ response: {} })).toMatchObject({ ok: true, inspection: { format_hint: "sse" } });
});

test("an error under HTTP 200 is retried in a run, and the reasoning is stored apart", async () => {
  endpoint.respond = () =>
    new Response(
      endpoint.requests.length === 1 ? sse({ error: "Overloaded" }) : sse({ token: "<think>Hmm</think>ok" }),
    );
  const run = await runSuite(tenant, { cases: 1, connector: { url: endpoint.url, ...STREAM } });
  expect(await resultsOf(tenant, run)).toMatchObject([{ status: "passed", actual_output: "ok", reasoning: "Hmm" }]);
});

describe("forms", () => {
  const form = { text: [{ name: "task", value: "Check {{input}}" }], files: [{ name: "docs", column: "scans" }] };
  const arrivedForm = () => {
    const { bytes, headers } = endpoint.requests.at(-1);
    expect(Number(headers["content-length"])).toBe(bytes.length);
    return new Response(bytes, { headers: { "content-type": headers["content-type"] } }).formData();
  };

  async function upload(owner, name, bytes) {
    const { id } = await owner.api.post("/projects/{project}/datasets", { params: owner, body: { name } });
    const params = { project: owner.project, dataset: id };
    return owner.api.post("/projects/{project}/datasets/{dataset}/documents", {
      params,
      query: { name },
      upload: bytes,
    });
  }

  test("a test without documents sends the text and lists what it skipped", async () => {
    const headers = [{ name: "Content-Type", value: "multipart/form-data; boundary=old" }];
    expect(await attempt({ form, headers })).toMatchObject({ ok: true, skipped_fields: ["docs"] });
    expect([...(await arrivedForm())]).toEqual([["task", "Check Hello"]]);
  });

  test("each document is one part, byte for byte", async () => {
    const contents = [randomBytes(3_000_000), Buffer.from("é\r\n--")];
    const scans = [await upload(tenant, "März.pdf", contents[0]), await upload(tenant, 'a "b".txt', contents[1])];
    expect(await attempt({ form }, { files: { scans } })).toMatchObject({ ok: true, skipped_fields: [] });
    const files = (await arrivedForm()).getAll("docs");
    expect([files.map(({ name }) => name), files[0].type]).toEqual([["März.pdf", 'a "b".txt'], "application/pdf"]);
    for (const [index, file] of files.entries()) expect(contents[index].equals(await file.bytes())).toBe(true);
  });

  test("another project's document is not sent", async () => {
    const scans = [await upload(await server.newProject(), "theirs.txt", Buffer.from("Private"))];
    await expect(attempt({ form }, { files: { scans } })).rejects.toMatchObject({
      problem: { status: 404, code: "document_missing" },
    });
    expect(endpoint.requests).toEqual([]);
  });
});

test("cost comes from the project's prices, and is unknown for other models", async () => {
  const prices = [{ model: "small", input_per_million: 2, output_per_million: 10 }];
  await tenant.api.put("/projects/{project}/prices", { params: tenant, body: { prices } });
  endpoint.respond = (request) => ({
    answer: "ok",
    model: request.json().input,
    usage: { prompt_tokens: 1000, completion_tokens: 100 },
  });
  expect((await attempt({}, { input: "small" })).answer.cost_usd).toBeCloseTo(0.003, 9);
  expect((await attempt({}, { input: "large" })).answer.cost_usd).toBeNull();
});
