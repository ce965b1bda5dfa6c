import { ExactNumber, fieldOf, numberOf, type Value } from "../exact-json.ts";
import type { Filter, Key, Operand, Operator } from "./syntax.ts";

/** Stands in for the script engine of jsonpath-plus, which would run users' text and round their numbers. */
export function passes(value: Value, filter: Filter): boolean {
  switch (filter.kind) {
    case "any":
      return filter.filters.some((inner) => passes(value, inner));
    case "all":
      return filter.filters.every((inner) => passes(value, inner));
    case "not":
      return !passes(value, filter.filter);
    case "has":
      return (follow(value, filter.steps) ?? false) !== false;
    case "compare":
      return HOLDS[filter.operator](order(resolve(value, filter.left), resolve(value, filter.right)));
  }
}

export function termsOf(filter: Filter): number {
  if (filter.kind === "not") return termsOf(filter.filter);
  return "filters" in filter ? filter.filters.reduce((sum, inner) => sum + termsOf(inner), 0) : 1;
}

const HOLDS: Record<Operator, (order: number) => boolean> = {
  "==": (order) => order === 0,
  "!=": (order) => order !== 0,
  "<": (order) => order < 0,
  ">": (order) => order > 0,
  "<=": (order) => order <= 0,
  ">=": (order) => order >= 0,
};

function resolve(value: Value, operand: Operand): Value | undefined {
  return "literal" in operand ? operand.literal : follow(value, operand.steps);
}

/** Negative, zero or positive; `NaN` for values of different types, which are never converted. */
function order(left: Value | undefined, right: Value | undefined): number {
  if (left === undefined || right === undefined) return Number.NaN;
  if (left === right) return 0;
  if (typeof left === "string" && typeof right === "string") return left < right ? -1 : 1;
  const difference = (numberOf(left) ?? Number.NaN) - (numberOf(right) ?? Number.NaN);
  if (difference !== 0) return difference;
  // Long ids that differ may round to the same double.
  const [a = "", b = ""] = [left, right].map((side) => (side instanceof ExactNumber ? side.digits : String(side)));
  return /^-?\d+$/.test(a) && /^-?\d+$/.test(b) ? Number(BigInt(a) - BigInt(b)) : 0;
}

function follow(root: Value, keys: Key[]): Value | undefined {
  let value: Value | undefined = root;
  for (const key of keys) value = child(value, key);
  return value;
}

/** Lists also take `choices.0` and `items.length`, as people write them from habit. */
export function child(value: Value | undefined, key: Key): Value | undefined {
  if (key.kind === "index") return Array.isArray(value) ? value.at(key.index) : fieldOf(value, String(key.index));
  if (!Array.isArray(value)) return fieldOf(value, key.name);
  if (key.name === "length") return value.length;
  return /^-?\d+$/.test(key.name) ? value.at(Number(key.name)) : undefined;
}
