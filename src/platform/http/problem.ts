import type { Problem } from "../../core/contracts/common.ts";
import type { AppError, ErrorKind } from "../../core/errors.ts";

const HTTP_OF_KIND: Record<ErrorKind, { status: number; title: string }> = {
  invalid: { status: 400, title: "Bad Request" },
  unauthenticated: { status: 401, title: "Unauthorized" },
  forbidden: { status: 403, title: "Forbidden" },
  not_found: { status: 404, title: "Not Found" },
  conflict: { status: 409, title: "Conflict" },
  stale: { status: 412, title: "Precondition Failed" },
  too_large: { status: 413, title: "Content Too Large" },
  rate_limited: { status: 429, title: "Too Many Requests" },
  unavailable: { status: 503, title: "Service Unavailable" },
};

export function problemResponse(error: AppError): Response {
  const { issues, retryAfterSeconds } = error.details;
  const headers: Record<string, string> = retryAfterSeconds ? { "retry-after": String(retryAfterSeconds) } : {};
  return respond({ ...HTTP_OF_KIND[error.kind], code: error.code, detail: error.message, issues }, headers);
}

export function internalErrorResponse(detail: string): Response {
  return respond({ status: 500, title: "Internal Server Error", code: "internal_error", detail }, {});
}

function respond(problem: Omit<Problem, "type">, headers: Record<string, string>): Response {
  return Response.json(
    { type: "about:blank", ...problem },
    { status: problem.status, headers: { "content-type": "application/problem+json", ...headers } },
  );
}
