import * as fc from "fast-check";
import { expect, test } from "vitest";
import { answerIn, ndjson, sse } from "../../testing/mocks/streams.ts";
import { receiveBody } from "./receive.ts";

async function received(chunks) {
  const reply = { status: 200, headers: new Headers(), body: "", arrivals: [] };
  await receiveBody(new Response(ReadableStream.from(chunks)), reply, {
    elapsed: () => 0,
    makeRoom() {},
    hasEnded: () => false,
  });
  return reply.body;
}

const STREAMS = [
  ["sse", (words) => sse(...words.map((content) => ({ choices: [{ delta: { content } }] })), "[DONE]")],
  ["sse", (words) => `\ufeff${sse(...words.map((content) => ({ content })))}`.replaceAll("\n", "\r\n")],
  ["ndjson", (words) => ndjson(...words.map((response) => ({ response, done: false })), { done: true })],
];

test("any split of a stream's bytes gives the same answer", async () => {
  const words = fc.array(fc.string({ unit: "binary", minLength: 1 }), { minLength: 1 });
  const property = fc.asyncProperty(
    fc.constantFrom(...STREAMS),
    words,
    fc.array(fc.nat(), { maxLength: 80, size: "max" }),
    async ([format, write], texts, cuts) => {
      const bytes = new TextEncoder().encode(write(texts));
      const ends = [...cuts.map((cut) => cut % bytes.length), bytes.length].sort((a, b) => a - b);
      const body = await received(ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end)));
      expect((await answerIn(body, { format, actual_output: "content" })).actual_output).toBe(texts.join(""));
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 300 });
});

test("an endless body is refused at the limit", async () => {
  function* endless() {
    for (;;) yield new Uint8Array(1_000_000);
  }
  await expect(received(endless())).rejects.toMatchObject({ code: "response_too_large" });
});
