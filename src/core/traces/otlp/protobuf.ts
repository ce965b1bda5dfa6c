import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { AppError, invalid, messageOf } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { nestedTooDeeply, tooManyValues } from "./refusals.ts";

// The library's wire reader, with the field numbers of opentelemetry-proto. Generated code would decode every field,
// and could neither count what it allocates nor stop early.

type Scalar = "string" | "hex" | "base64" | "bool" | "int32" | "int64" | "fixed64" | "double";
type MessageName = keyof typeof MESSAGES;
type Field = readonly [name: string, type: string, repeated?: true];

const MESSAGES = {
  Request: { 1: ["resourceSpans", "ResourceSpans", true] },
  ResourceSpans: { 1: ["resource", "Resource"], 2: ["scopeSpans", "ScopeSpans", true] },
  Resource: { 1: ["attributes", "KeyValue", true] },
  ScopeSpans: { 2: ["spans", "Span", true] },
  Span: {
    1: ["traceId", "hex"],
    2: ["spanId", "hex"],
    4: ["parentSpanId", "hex"],
    5: ["name", "string"],
    7: ["startTimeUnixNano", "fixed64"],
    8: ["endTimeUnixNano", "fixed64"],
    9: ["attributes", "KeyValue", true],
    11: ["events", "Event", true],
    15: ["status", "Status"],
  },
  Event: { 1: ["timeUnixNano", "fixed64"], 2: ["name", "string"], 3: ["attributes", "KeyValue", true] },
  Status: { 2: ["message", "string"], 3: ["code", "int32"] },
  KeyValue: { 1: ["key", "string"], 2: ["value", "AnyValue"] },
  AnyValue: {
    1: ["stringValue", "string"],
    2: ["boolValue", "bool"],
    3: ["intValue", "int64"],
    4: ["doubleValue", "double"],
    5: ["arrayValue", "ArrayValue"],
    6: ["kvlistValue", "KeyValueList"],
    7: ["bytesValue", "base64"],
  },
  ArrayValue: { 1: ["values", "AnyValue", true] },
  KeyValueList: { 1: ["values", "KeyValue", true] },
} satisfies Record<string, Record<number, Field>>;

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

const SCALARS: Record<Scalar, [WireType, (reader: BinaryReader) => unknown]> = {
  string: [WireType.LengthDelimited, (reader) => reader.string()],
  hex: [WireType.LengthDelimited, (reader) => asBuffer(reader.bytes()).toString("hex")],
  base64: [WireType.LengthDelimited, (reader) => asBuffer(reader.bytes()).toString("base64")],
  bool: [WireType.Varint, (reader) => reader.bool()],
  int32: [WireType.Varint, (reader) => reader.int32()],
  int64: [WireType.Varint, (reader) => String(reader.int64())],
  fixed64: [WireType.Bit64, (reader) => String(reader.fixed64())],
  double: [WireType.Bit64, (reader) => reader.double()],
};

/** Each level of an attribute takes up to three messages, and six lie above it. */
const DEEPEST_MESSAGE = 3 * LIMITS.attributeNesting + 10;

/** An `ExportTraceServiceRequest`, in the shape that OTLP's JSON gives it. */
export function decodeRequest(bytes: Uint8Array): unknown {
  const reader = new BinaryReader(bytes);
  let messages = 0;

  function readMessage(name: MessageName, end: number, depth: number): Record<string, unknown> {
    if (depth > DEEPEST_MESSAGE) throw nestedTooDeeply();
    if (++messages > LIMITS.exportValues) throw tooManyValues();
    if (end > reader.len) throw new Error("it ends too soon");
    const fields: Record<number, Field> = MESSAGES[name];
    const message: Record<string, unknown> = {};
    while (reader.pos < end) {
      const [number, wireType] = reader.tag();
      const field = fields[number];
      if (!field) {
        reader.skip(wireType, number);
        continue;
      }
      const [key, type, isRepeated] = field;
      const scalar = SCALARS[type as Scalar] as (typeof SCALARS)[Scalar] | undefined;
      if (wireType !== (scalar?.[0] ?? WireType.LengthDelimited)) throw new Error(`${key} has the wrong type`);
      const value = scalar
        ? scalar[1](reader)
        : readMessage(type as MessageName, reader.uint32() + reader.pos, depth + 1);
      if (isRepeated && message[key]) (message[key] as unknown[]).push(value);
      else message[key] = isRepeated ? [value] : value;
    }
    if (reader.pos > end) throw new Error("a field runs past the end of its message");
    return message;
  }

  try {
    return readMessage("Request", reader.len, 0);
  } catch (error) {
    if (error instanceof AppError) throw error;
    const fix = "Check that Content-Type and Content-Encoding match the body.";
    throw invalid("invalid_protobuf", `The body is not OTLP traces in protobuf: ${messageOf(error)}. ${fix}`);
  }
}

/** An `ExportTraceServiceResponse` with its `partial_success`. */
export function encodePartialSuccess(rejectedSpans: number, errorMessage: string): Uint8Array<ArrayBuffer> {
  const writer = new BinaryWriter().tag(1, WireType.LengthDelimited).fork();
  writer.tag(1, WireType.Varint).int64(rejectedSpans).tag(2, WireType.LengthDelimited).string(errorMessage);
  return writer.join().finish();
}

/** A `google.rpc.Status`. */
export function encodeStatus(code: number, message: string): Uint8Array<ArrayBuffer> {
  const writer = new BinaryWriter().tag(1, WireType.Varint).int32(code);
  return writer.tag(2, WireType.LengthDelimited).string(message).finish();
}
