import type { Value } from "../exact-json.ts";
import type { Pattern } from "../search/regex.ts";

export type Key = { kind: "field"; name: string } | { kind: "index"; index: number };
export type Member = Key | { kind: "slice"; range: string };

export type Step =
  | Member
  | { kind: "union"; members: Member[] }
  | { kind: "wildcard" }
  | { kind: "filter"; filter: Filter }
  | { kind: "descent" };

export type Fork = Exclude<Step, Key>;

export type Operator = "==" | "!=" | "<" | ">" | "<=" | ">=";
export type Operand = { steps: Key[] } | { literal: Value };

export type Filter =
  | { kind: "any" | "all"; filters: Filter[] }
  | { kind: "not"; filter: Filter }
  | { kind: "has"; steps: Key[] }
  | { kind: "compare"; left: Operand; operator: Operator; right: Operand };

export type Path = { source: string } & ({ steps: Step[] } | { pattern: Pattern });

/** A path with such a step gives a list, even of one. */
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
