import type * as z from "zod";
import { AppError, type Issue } from "../errors.ts";
import { explainIssue } from "./explain-issue.ts";

const MAX_ISSUES = 10;

/** Parses `value`, or throws one error that names each wrong place. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: explainIssue });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.flatMap((issue) => flatten(issue, [])).slice(0, MAX_ISSUES);
  const message = issues.map((issue) => (issue.path ? `${issue.path}: ${issue.message}` : issue.message)).join("\n");
  throw new AppError("invalid", "invalid_input", message, { issues });
}

/** Of a union's branches, report the one that the user evidently meant rather than "invalid input". */
function flatten(issue: z.core.$ZodIssue, parent: PropertyKey[]): Issue[] {
  const path = [...parent, ...issue.path];
  if (issue.code === "invalid_union") {
    const [nearest] = issue.errors.filter((branch) => !isOtherType(branch)).sort((a, b) => distance(a) - distance(b));
    if (nearest) return nearest.flatMap((inner) => flatten(inner, path));
  }
  return [{ path: formatPath(path), message: issue.message }];
}

function isOtherType(branch: z.core.$ZodIssue[]): boolean {
  return branch.some((issue) => issue.code === "invalid_type" && issue.path.length === 0);
}

function distance(branch: z.core.$ZodIssue[]): number {
  return branch.reduce((sum, issue) => sum + (issue.code === "unrecognized_keys" ? issue.keys.length : 1), 0);
}

function formatPath(path: PropertyKey[]): string {
  const parts = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return parts.join("").replace(/^\./, "");
}
