import { fieldOf, isFields, numberOf, type Value } from "../exact-json.ts";
import type { Path } from "../paths/syntax.ts";
import { markedError } from "./error-text.ts";

/** All that the body of an error has, in the usual frameworks, at vendors and from AWS Lambda. */
const ERROR_KEY = /^(?:errors?|error_?(?:message|type|code)|stack_?trace|type|code|status|request_?id|success|ok)$/i;
/** Where a reply that succeeds has its answer, and one that fails its reason. */
const SHARED_FIELDS = ["message", "msg", "detail", "body"];

/**
 * The reason, if a whole reply says that it failed. An answer stands beside a field named `error` or `status`, which may
 * be the system's verdict on the question, unless it is empty or is itself where the reason goes.
 */
export function reportedFailure(root: Value, said: string | undefined, path: Path | undefined): Value | undefined {
  // What a pattern finds is the answer, for a system whose answers do begin with such a marker.
  if (typeof root === "string") return path && "pattern" in path ? undefined : markedError(root);
  if (!isFields(root)) return undefined;
  const reason = root.error || root.errorMessage || [root.errors].flat()[0] || undefined;
  if (!said && reason) return reason;
  const steps = path && "steps" in path ? path.steps : undefined;
  if (steps?.length === 0)
    return Object.keys(root).every((key) => ERROR_KEY.test(key)) && isExplained(reason) ? reason : undefined;
  const [step] = steps ?? [];
  const isReason = steps?.length === 1 && step?.kind === "field" && SHARED_FIELDS.includes(step.name);
  if (said && !isReason) return undefined;
  const hasFailed =
    root.success === false ||
    root.ok === false ||
    root.status === "error" ||
    (numberOf(root.statusCode) ?? 0) >= 500 ||
    (!said && fieldOf(root.data, "status") === "failed");
  return hasFailed ? reason || said || fieldOf(root.data, "error") || root.message || "" : undefined;
}

function isExplained(reason: Value | undefined): boolean {
  return typeof reason === "string" || typeof fieldOf(reason, "message") === "string";
}
