import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { newTraceId, otlpOf } from "../../../testing/api/traces.ts";
import { AppError } from "../../errors.ts";
import { assembleTrace } from "../assemble.ts";
import { Rejections } from "../span.ts";
import { parseRequest } from "./json.ts";
import { decodeRequest } from "./protobuf.ts";
import { spansOf } from "./spans.ts";

const RECORDED = readFileSync("e2e/instrumented/langchain.pb");

const read = (request) => spansOf(request, new Rejections());
const withSpan = (fields) => {
  const request = otlpOf([{ trace: newTraceId() }]);
  Object.assign(request.resourceSpans[0].scopeSpans[0].spans[0], fields);
  return request;
};

function isReadOrRefused(request) {
  try {
    for (const span of read(request())) JSON.stringify(assembleTrace(span.trace, [span]));
  } catch (error) {
    expect(error).toBeInstanceOf(AppError);
  }
}

test("damaged protobuf is read or refused, and never breaks the reader", async () => {
  const damage = fc.array(fc.tuple(fc.nat(RECORDED.length - 1), fc.nat(255)), { maxLength: 30 });
  const holds = (changes, noise) => {
    const bytes = Uint8Array.from(RECORDED);
    for (const [place, byte] of changes) bytes[place] = byte;
    for (const body of [bytes, noise]) isReadOrRefused(() => decodeRequest(body));
  };
  await fc.assert(fc.property(damage, fc.uint8Array(), holds), { seed: 19, numRuns: 500 });
});

test("a body that is cut short is refused, never taken in part", () => {
  for (let length = 1; length < RECORDED.length; length += 97) {
    expect(() => decodeRequest(RECORDED.subarray(0, length))).toThrow("not OTLP");
  }
});

test("any JSON in any field of a span is read or refused", async () => {
  const field = fc.constantFrom(...Object.keys(withSpan({ events: [] }).resourceSpans[0].scopeSpans[0].spans[0]));
  const type = fc.constantFrom("stringValue", "intValue", "doubleValue", "arrayValue", "kvlistValue");
  const holds = (name, kind, value) => {
    isReadOrRefused(() => withSpan({ [name]: value }));
    isReadOrRefused(() => withSpan({ attributes: [{ key: "__proto__", value: { [kind]: value } }] }));
  };
  await fc.assert(fc.property(field, type, fc.jsonValue(), holds), { seed: 19, numRuns: 500 });
});

test("JSON may write ids in capitals or base64, and 64-bit numbers as text or as numbers", () => {
  const [span] = read(
    withSpan({
      traceId: "5B8EFFF798038103D269B633813FC60C",
      spanId: Buffer.from("eee19b7ec3c1b174", "hex").toString("base64"),
      parentSpanId: "",
      startTimeUnixNano: 1544712660000000000,
      endTimeUnixNano: "1544712661000250000",
      attributes: [
        { key: "small", value: { intValue: "7" } },
        { key: "large", value: { intValue: "9007199254740993" } },
      ],
    }),
  );
  expect(span).toMatchObject({
    trace: "5b8efff798038103d269b633813fc60c",
    id: "eee19b7ec3c1b174",
    parent: null,
    end: 1544712661000.25,
    attributes: { small: 7, large: "9007199254740993" },
  });
});

test("spans under another spelling are refused, not acknowledged and lost", () => {
  expect(() => read({ resource_spans: [] })).toThrow("resourceSpans");
  expect(() => read({ resourceSpans: [{ instrumentationLibrarySpans: [] }] })).toThrow("scopeSpans");
  expect(read({ somethingNew: 1 })).toEqual([]);
});

test("a small body that would unfold into too much is refused", () => {
  expect(() => decodeRequest(Buffer.from("\n\0".repeat(1_000_001)))).toThrow("1,000,000");
  expect(() => parseRequest(Buffer.from("[".repeat(1_000_001)))).toThrow("1,000,000");
  let value = { stringValue: "" };
  for (let depth = 0; depth < 21; depth += 1) value = { arrayValue: { values: [value] } };
  expect(() => read(withSpan({ attributes: [{ key: "deep", value }] }))).toThrow("20 levels");
});
