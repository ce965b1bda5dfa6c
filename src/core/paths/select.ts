import { ExactNumber, fieldOf, isFields, numberOf, type Value } from "../exact-json.ts";
import { type Filter, type Fork, fansOut, type Operand, type Operator, type Step } from "./syntax.ts";

/** One value, or a list if a step fans out. `undefined` is no match; `0`, `false`, `""` and `null` are values. */
export function select(root: Value, steps: Step[]): Value | undefined {
  let value: Value | undefined = root;
  // Streams apply dozens of paths to each event, so the common ones allocate nothing.
  for (const step of steps) {
    if (value === undefined) break;
    if (!fansOut(step)) value = child(value, step);
    else {
      const found = selectAll(root, steps);
      return found.length > 0 ? found : undefined;
    }
  }
  return value;
}

export function selectAll(root: Value, steps: Step[]): Value[] {
  const found: Value[] = [];
  function visit(value: Value | undefined, depth: number): void {
    const step = steps[depth];
    if (value === undefined) return;
    if (!step) found.push(value);
    else if (!fansOut(step)) visit(child(value, step), depth + 1);
    else for (const item of children(value, step)) visit(item, depth + 1);
  }
  visit(root, 0);
  return found;
}

/** Whether a path found nothing because its list is there but has no item to take, rather than through a wrong name. */
export function findsEmptyList(root: Value, steps: Step[]): boolean {
  const fork = steps.findIndex(fansOut);
  if (fork < 0 || !Array.isArray(select(root, steps.slice(0, fork)))) return false;
  return selectAll(root, steps.slice(0, fork + 1)).length === 0;
}

function child(value: Value, step: Exclude<Step, Fork>): Value | undefined {
  if (step.kind === "field") return Array.isArray(value) ? itemByName(value, step.name) : fieldOf(value, step.name);
  return Array.isArray(value) ? value.at(step.index) : fieldOf(value, String(step.index));
}

function children(value: Value, step: Fork): Value[] {
  switch (step.kind) {
    case "wildcard":
      return members(value);
    case "slice": {
      const items = Array.isArray(value) ? value.slice(step.start ?? 0, step.end ?? undefined) : [];
      return items.filter((_, index) => index % step.stride === 0);
    }
    case "filter":
      return members(value).filter((member) => passes(member, step.filter));
  }
}

/** `choices.0` and `items.length`, as people write them from habit. */
function itemByName(items: Value[], name: string): Value | undefined {
  if (name === "length") return items.length;
  return /^-?\d+$/.test(name) ? items.at(Number(name)) : undefined;
}

function members(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  return isFields(value) ? Object.values(value) : [];
}

export function passes(value: Value, filter: Filter): boolean {
  switch (filter.kind) {
    case "any":
      return filter.filters.some((inner) => passes(value, inner));
    case "all":
      return filter.filters.every((inner) => passes(value, inner));
    case "not":
      return !passes(value, filter.filter);
    case "has":
      return (select(value, filter.steps) ?? false) !== false;
    case "compare":
      return HOLDS[filter.operator](order(resolve(value, filter.left), resolve(value, filter.right)));
  }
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
  return "literal" in operand ? operand.literal : select(value, operand.steps);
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
