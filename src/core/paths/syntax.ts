import type { Value } from "../exact-json.ts";
import type { Pattern } from "../regex.ts";

export type Step =
  | { kind: "field"; name: string }
  | { kind: "index"; index: number }
  | { kind: "wildcard" }
  | { kind: "slice"; start: number | null; end: number | null; stride: number }
  | { kind: "filter"; filter: Filter };

export type Fork = Exclude<Step, { kind: "field" | "index" }>;

export type Operator = "==" | "!=" | "<" | ">" | "<=" | ">=";
export type Operand = { steps: Step[] } | { literal: Value };

export type Filter =
  | { kind: "any" | "all"; filters: Filter[] }
  | { kind: "not"; filter: Filter }
  | { kind: "has"; steps: Step[] }
  | { kind: "compare"; left: Operand; operator: Operator; right: Operand };

export type Path = { source: string } & ({ steps: Step[] } | { pattern: Pattern });

/** A wildcard, slice or filter: a path with one gives a list, even of one. */
export function fansOut(step: Step): step is Fork {
  return step.kind !== "field" && step.kind !== "index";
}

/** The path of a value in a tree, from the keys that lead to it. `null` stands for every item of a list. */
export function formatPath(keys: (string | number | null)[]): string {
  const parts = keys.map((key) => {
    if (typeof key !== "string") return `[${key ?? "*"}]`;
    return /^[\p{L}_][\p{L}\p{N}_-]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return parts.join("").replace(/^\./, "") || "$";
}
