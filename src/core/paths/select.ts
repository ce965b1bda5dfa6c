import { JSONPath, type SandboxType } from "jsonpath-plus";
import { AppError, tooLarge } from "../errors.ts";
import { isFields, textOf, type Value } from "../exact-json.ts";
import { formatMegabytes, LIMITS } from "../limits.ts";
import { passes, termsOf } from "./filter.ts";
import { segmentFor } from "./segments.ts";
import { fansOut, type Step } from "./syntax.ts";

/** One value, or a list if a step fans out. `undefined` is no match; `0`, `false`, `""` and `null` are values. */
export function select(root: Value, steps: Step[]): Value | undefined {
  const found = selectAll(root, steps);
  return found.length > 0 && steps.some(fansOut) ? found : found[0];
}

/** Whether a path found nothing because its list is there but has no item to take, rather than through a wrong name. */
export function findsEmptyList(root: Value, steps: Step[]): boolean {
  const fork = steps.findIndex((step) => fansOut(step) && step.kind !== "descent");
  if (fork < 0) return false;
  const hasList = steps[fork - 1]?.kind === "descent" || selectAll(root, steps.slice(0, fork)).some(Array.isArray);
  return hasList && selectAll(root, steps.slice(0, fork + 1)).length === 0;
}

interface Search {
  steps: Step[];
  found: Value[];
  /** `..`, unions and a filter's terms can meet a value many times. Other paths are bounded by the size of the response. */
  budget: { visits: number; characters: number } | null;
}

/** The search under way. A closure cannot hold it: the library caches `eval` by its source text. */
let search: Search = { steps: [], found: [], budget: null };

const library = JSONPath({ autostart: false, eval: (code, scope) => answer(code, scope), otherTypeCallback: collect });

/** By the number of steps, which is all that they depend on. That bounds the library's caches, which never shrink. */
const expressions: string[] = [];

/**
 * jsonpath-plus walks `$[(0)][(1)]…` and asks `answer` what each number stands for, so neither its parser nor its script
 * engine sees users' text. Throws `path_too_broad`.
 */
export function selectAll(root: Value, steps: Step[]): Value[] {
  if (steps.length === 0) return [root];
  const repeats = steps.some(({ kind }) => kind === "descent" || kind === "union" || kind === "filter");
  const budget = repeats ? { visits: LIMITS.pathVisits, characters: LIMITS.responseBytes } : null;
  const found: Value[] = [];
  search = { steps, found, budget };
  const expression = expressions[steps.length] ?? `$${steps.map((_, index) => `[(${index})]`).join("")}@other()`;
  expressions[steps.length] = expression;
  try {
    library.evaluate(expression, root);
    return found;
  } catch (error) {
    throw error instanceof Error && error.cause instanceof AppError ? error.cause : error;
  } finally {
    search.found = [];
    library.sandbox = {};
  }
}

/** `(2)` asks what step 2 selects in a value, and `2` whether an item passes that step's filter. */
function answer(code: string, scope: SandboxType): string | boolean {
  const value = scope._$_v as Value;
  if (code.startsWith("(")) {
    const position = Number(code.slice(1, -1));
    if (search.budget) spend(visitsFor(value, position), 0);
    return segmentFor(value, search.steps, position);
  }
  const step = search.steps[Number(code)];
  spend(step?.kind === "filter" ? termsOf(step.filter) : 1, 0);
  return step?.kind !== "filter" || passes(value, step.filter);
}

function visitsFor(value: Value, position: number): number {
  const step = search.steps[position];
  const tried = step?.kind === "union" ? step.members.length : 1;
  if (search.steps[position - 1]?.kind !== "descent") return tried;
  return tried + (Array.isArray(value) ? value : isFields(value) ? Object.keys(value) : []).length;
}

/** Takes each match and declines it, as the library would keep a copy of its whole path. */
function collect(match: unknown): false {
  if (search.budget) spend(1, textOf(match as Value).length);
  search.found.push(match as Value);
  return false;
}

function spend(visits: number, characters: number): void {
  const { budget } = search;
  if (!budget) return;
  budget.visits -= visits;
  budget.characters -= characters;
  if (budget.visits >= 0 && budget.characters >= 0) return;
  const limits = `look at ${LIMITS.pathVisits.toLocaleString("en")} values and match ${formatMegabytes(LIMITS.responseBytes)}`;
  throw tooLarge(
    "path_too_broad",
    `A path with .., a union or a filter may ${limits}. Name more of its levels, or use fewer terms.`,
  );
}
