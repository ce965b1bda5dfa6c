import { randomFillSync } from "node:crypto";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { Dice } from "../../src/testing/simulation/scenario.ts";

export const SPANS_IN_A_REQUEST = 100;
export const SPANS_IN_A_TRACE = 5;
export const USER = "user-1";

const DIFFERENT_TRACES = 2_000;
/** A root comes this many traces after its children, so that half of all traces span two requests. */
const ROOT_DELAY = 10;
const DAY_MS = 86_400_000;

const dice = new Dice(19);
/** Some are words that make the masking look closer, as real text has. */
const WORDS = Array.from({ length: 5_000 }, (_, index) =>
  index % 100 === 50 ? "design" : dice.between(36 ** 2, 36 ** 6).toString(36),
);
const text = (words: number): string =>
  Array.from({ length: words }, () => WORDS[Math.floor(WORDS.length * dice.roll() ** 3)]).join(" ");

type Attributes = Record<string, string | number>;

function writeAttributes(writer: BinaryWriter, field: number, attributes: Attributes): BinaryWriter {
  for (const [key, value] of Object.entries(attributes)) {
    writer.tag(field, WireType.LengthDelimited).fork().tag(1, WireType.LengthDelimited).string(key);
    writer.tag(2, WireType.LengthDelimited).fork();
    if (typeof value === "string") writer.tag(1, WireType.LengthDelimited).string(value);
    else writer.tag(3, WireType.Varint).int64(value);
    writer.join().join();
  }
  return writer;
}

/** The names and attributes of an agent's spans, as OpenInference has them, with the root last. */
function traceContents(index: number): Uint8Array[] {
  const [question, answer] = [text(25), text(90)];
  const passages = Array.from({ length: 3 }, () => text(110));
  const call = (said: string, context: string): Attributes => ({
    "llm.model_name": "a-model",
    "input.value": JSON.stringify({ model: "a-model", messages: [{ role: "user", content: question }] }),
    "llm.input_messages.0.message.role": "system",
    "llm.input_messages.0.message.content": context,
    "llm.input_messages.1.message.role": "user",
    "llm.input_messages.1.message.content": question,
    "llm.output_messages.0.message.role": "assistant",
    "llm.output_messages.0.message.content": said,
    "llm.token_count.prompt": dice.between(200, 900),
    "llm.token_count.completion": dice.between(20, 200),
  });
  const documents = passages.map((passage, place) => [`retrieval.documents.${place}.document.content`, passage]);
  const spans: Record<string, Attributes> = {
    RETRIEVER: { "input.value": question, ...Object.fromEntries(documents) },
    llm: call(text(10), text(90)),
    TOOL: { "tool.name": "look_up", "input.value": JSON.stringify({ query: text(5) }), "output.value": text(110) },
    LLM: call(answer, passages.join("\n")),
    AGENT: { "input.value": question, "output.value": answer, "session.id": `session-${index}`, "user.id": USER },
  };
  return Object.entries(spans).map(([kind, attributes]) => {
    const named = new BinaryWriter().tag(5, WireType.LengthDelimited).string(kind.toLowerCase());
    return writeAttributes(named, 9, { "openinference.span.kind": kind.toUpperCase(), ...attributes }).finish();
  });
}

const CONTENTS = Array.from({ length: DIFFERENT_TRACES }, (_, index) => traceContents(index));
const RESOURCE = writeAttributes(new BinaryWriter(), 1, {
  "service.name": "bench",
  "telemetry.sdk.language": "go",
}).finish();

function* spansOf(traces: number): Generator<Uint8Array> {
  const began = Date.now() - 0.9 * DAY_MS;
  const roots: Uint8Array[] = [];
  for (let index = 0; index < traces; index += 1) {
    const ids = randomFillSync(new Uint8Array(16 + 8 * SPANS_IN_A_TRACE));
    const [start, length] = [began + (0.89 * DAY_MS * index) / traces, 500 + 4_000 * dice.roll() ** 2];
    const spans = (CONTENTS[index % DIFFERENT_TRACES] as Uint8Array[]).map((contents, place) => {
      const isRoot = place === SPANS_IN_A_TRACE - 1;
      const at = (share: number): bigint => BigInt(Math.round((start + share * length) * 1000)) * 1000n;
      const writer = new BinaryWriter().tag(1, WireType.LengthDelimited).bytes(ids.subarray(0, 16));
      writer.tag(2, WireType.LengthDelimited).bytes(ids.subarray(16 + 8 * place, 24 + 8 * place));
      if (!isRoot) writer.tag(4, WireType.LengthDelimited).bytes(ids.subarray(-8));
      writer.tag(7, WireType.Bit64).fixed64(at(isRoot ? 0 : (place + 0.1) / 4));
      writer.tag(8, WireType.Bit64).fixed64(at(isRoot ? 1 : (place + 0.9) / 4));
      return writer.raw(contents).finish();
    });
    roots.push(spans.pop() as Uint8Array);
    yield* [...spans, ...roots.splice(0, roots.length - ROOT_DELAY)];
  }
  yield* roots;
}

/** OTLP requests in protobuf, which hold a day of traces. */
export function* requestsOf(spans: number): Generator<Uint8Array<ArrayBuffer>> {
  const source = spansOf(spans / SPANS_IN_A_TRACE);
  for (let sent = 0; sent < spans; sent += SPANS_IN_A_REQUEST) {
    const writer = new BinaryWriter().tag(1, WireType.LengthDelimited).fork();
    writer.tag(1, WireType.LengthDelimited).bytes(RESOURCE).tag(2, WireType.LengthDelimited).fork();
    for (let count = 0; count < SPANS_IN_A_REQUEST; count += 1) {
      writer.tag(2, WireType.LengthDelimited).bytes(source.next().value);
    }
    yield writer.join().join().finish();
  }
}
