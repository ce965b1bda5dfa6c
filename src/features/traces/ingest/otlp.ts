import { gunzipSync } from "node:zlib";
import type { Problem } from "../../../core/contracts/common.ts";
import { invalid, tooLarge } from "../../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../../core/limits.ts";
import { parseRequest } from "../../../core/traces/otlp/json.ts";
import { decodeRequest, encodePartialSuccess, encodeStatus } from "../../../core/traces/otlp/protobuf.ts";
import { SMALLER_BATCHES } from "../../../core/traces/otlp/refusals.ts";
import { spansOf } from "../../../core/traces/otlp/spans.ts";
import type { RawSpan, Rejections } from "../../../core/traces/span.ts";
import { readBytes } from "../../../platform/http/request-body.ts";

// OTLP over HTTP: a reply is encoded as its request was, and a refusal is a google.rpc.Status.

const PROTOBUF = "application/x-protobuf";
const RETRY_SECONDS = "5";
/** gRPC's codes for HTTP's statuses. */
const STATUS_CODES: Record<number, number> = { 400: 3, 401: 16, 403: 7, 413: 8, 415: 3, 429: 8, 503: 14 };

function encodingOf(request: Request): "protobuf" | "json" | null {
  const type = request.headers.get("content-type")?.toLowerCase() ?? "";
  if (/^application\/(?:x-)?protobuf\b/.test(type)) return "protobuf";
  return type.startsWith("application/json") ? "json" : null;
}

export async function readExport(request: Request, rejections: Rejections): Promise<RawSpan[]> {
  const encoding = encodingOf(request);
  const compression = request.headers.get("content-encoding")?.trim().toLowerCase() || "identity";
  if (!encoding) {
    const fix = "Set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf or http/json.";
    throw invalid("unsupported_encoding", `Content-Type must be ${PROTOBUF} or application/json. ${fix}`);
  }
  if (!["identity", "none", "gzip"].includes(compression)) {
    const fix = "Set OTEL_EXPORTER_OTLP_COMPRESSION to gzip or none.";
    throw invalid("unsupported_encoding", `Content-Encoding must be gzip, or be left out. ${fix}`);
  }
  const sent = await readBytes(request, LIMITS.exportBytes);
  const bytes = compression === "gzip" ? inflate(sent) : sent;
  return spansOf(encoding === "json" ? parseRequest(bytes) : decodeRequest(bytes), rejections);
}

function inflate(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.exportBytes });
  } catch (error) {
    if (!(error instanceof RangeError)) throw invalid("invalid_gzip", "The body is not gzip, or is cut short.");
    const limit = formatMegabytes(LIMITS.exportBytes);
    throw tooLarge("body_too_large", `The body inflates to over the limit of ${limit}. ${SMALLER_BATCHES}`);
  }
}

export function exportReply(request: Request, { count, message }: Rejections): Response {
  if (encodingOf(request) === "json") {
    return Response.json(count > 0 ? { partialSuccess: { rejectedSpans: String(count), errorMessage: message } } : {});
  }
  const body = count > 0 ? encodePartialSuccess(count, message) : new Uint8Array();
  return new Response(body, { headers: { "content-type": PROTOBUF } });
}

/** An exporter drops its spans on a 500 and sends them again on a 503, which is safe: a span is stored once. */
export async function restateAsStatus(refusal: Response, request: Request): Promise<Response> {
  const problem = await refusal.json<Problem>();
  const status = problem.code === "unsupported_encoding" ? 415 : problem.status === 500 ? 503 : problem.status;
  const headers = new Headers({ "content-type": encodingOf(request) === "protobuf" ? PROTOBUF : "application/json" });
  if (status === 429 || status === 503) headers.set("retry-after", refusal.headers.get("retry-after") ?? RETRY_SECONDS);
  const [code, message] = [STATUS_CODES[status] ?? 2, problem.detail];
  const body = encodingOf(request) === "protobuf" ? encodeStatus(code, message) : JSON.stringify({ code, message });
  return new Response(body, { status, headers });
}
