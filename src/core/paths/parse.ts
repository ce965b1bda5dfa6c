import { exactNumber } from "../exact-json.ts";
import { LIMITS } from "../limits.ts";
import { compilePattern } from "../search/regex.ts";
import { Scanner } from "./scanner.ts";
import { type Filter, fansOut, type Member, type Operand, type Operator, type Path, type Step } from "./syntax.ts";

const NAME = /[\p{L}\p{M}\p{N}_$@#-][\p{L}\p{M}\p{N}_$@#:/-]*/uy;
/** Outside a filter a name may have spaces inside, as the keys of key/value text do. */
const SPACED_NAME = new RegExp(`${NAME.source}(?: +${NAME.source})*`, "uy");

/**
 * Throws `invalid_path` or `invalid_pattern` for whatever is not supported, so that no path is silently empty.
 * The parser of jsonpath-plus refuses nothing, and misreads names such as `a;b` and `#1`.
 */
export function parsePath(source: string): Path {
  if (source.startsWith("re:")) {
    const [, slashed, flags] = /^re:\/(.+)\/([a-z]{0,4})$/s.exec(source) ?? [];
    return { source, pattern: compilePattern(slashed ?? source.slice(3), flags?.replace(/[gu]/g, "")) };
  }
  const scanner = new Scanner(source);
  const rooted = scanner.take(/\$(?=[.[]|$)|(?=[.[])/y);
  const steps = rooted ? [] : [parseField(scanner, SPACED_NAME)];
  steps.push(...parseSteps(scanner, SPACED_NAME, 0));
  if (!scanner.done)
    throw scanner.refusal(`functions and operators are not supported. Write an unusual name as ['a.b'].`);
  return { source, steps };
}

/** A filter on its own, such as `@.type=='token'`. */
export function parseFilter(source: string): Filter {
  const scanner = new Scanner(source);
  const filter = parseAny(scanner, 0);
  scanner.expect(/\s*$/y, FILTER_HELP);
  return filter;
}

const FILTER_HELP = "a filter compares @.field with ==, !=, <, >, <= or >=, and joins comparisons with && or ||.";

function parseSteps(scanner: Scanner, name: RegExp, depth: number): Step[] {
  const steps: Step[] = [];
  for (;;) {
    if (scanner.take(/\.(?=\.[^.])/y)) steps.push({ kind: "descent" });
    if (scanner.take(/\.?\[\s*/y)) steps.push(parseBracket(scanner, depth));
    else if (scanner.take(/\./y)) steps.push(parseField(scanner, name));
    else return steps;
  }
}

function parseField(scanner: Scanner, name: RegExp): Step {
  if (scanner.take(/\*/y)) return { kind: "wildcard" };
  return { kind: "field", name: scanner.expect(name, "a field name is missing.")[0] };
}

function parseBracket(scanner: Scanner, depth: number): Step {
  const step = parseSelector(scanner, depth);
  scanner.expect(/\s*\]/y, step.kind === "filter" ? FILTER_HELP : "a closing ] is missing.");
  return step;
}

function parseSelector(scanner: Scanner, depth: number): Step {
  if (scanner.take(/\*/y)) return { kind: "wildcard" };
  if (scanner.take(/\?/y)) return { kind: "filter", filter: parseAny(scanner, depth + 1) };
  const first = parseMember(scanner);
  const members = [first];
  while (scanner.take(/\s*,\s*/y)) members.push(parseMember(scanner));
  return members.length > 1 ? { kind: "union", members } : first;
}

function parseMember(scanner: Scanner): Member {
  const name = scanner.takeQuoted();
  if (name !== null) return { kind: "field", name };
  const slice = scanner.take(/(-?\d+)? *: *(-?\d+)?(?: *: *(-?\d+)?)?/y);
  if (slice) {
    if (Number(slice[3]) < 1) throw scanner.refusal("a slice's step must be 1 or more.");
    return { kind: "slice", range: slice.slice(1).join(":") };
  }
  const index = scanner.expect(/-?\d+/y, "brackets hold *, a filter, or numbers, slices and names in quotes.");
  return { kind: "index", index: Number(index[0]) };
}

function parseAny(scanner: Scanner, depth: number): Filter {
  const filters = [parseAll(scanner, depth)];
  while (scanner.take(/\s*\|\|/y)) filters.push(parseAll(scanner, depth));
  return joined("any", filters);
}

function parseAll(scanner: Scanner, depth: number): Filter {
  const filters = [parseCondition(scanner, depth)];
  while (scanner.take(/\s*&&/y)) filters.push(parseCondition(scanner, depth));
  return joined("all", filters);
}

function joined(kind: "any" | "all", filters: Filter[]): Filter {
  const [only] = filters;
  return only && filters.length === 1 ? only : { kind, filters };
}

function parseCondition(scanner: Scanner, depth: number): Filter {
  if (depth > LIMITS.nesting) throw scanner.refusal(`it is nested more than ${LIMITS.nesting} levels deep.`);
  if (scanner.take(/\s*!/y)) return { kind: "not", filter: parseCondition(scanner, depth + 1) };
  if (scanner.take(/\s*\(/y)) {
    const filter = parseAny(scanner, depth + 1);
    scanner.expect(/\s*\)/y, FILTER_HELP);
    return filter;
  }
  const left = parseOperand(scanner, depth);
  const operator = scanner.take(/\s*([=!]=|[<>]=?)=?/y)?.[1] as Operator | undefined;
  if (operator) return { kind: "compare", left, operator, right: parseOperand(scanner, depth) };
  if ("literal" in left) throw scanner.refusal(FILTER_HELP);
  return { kind: "has", steps: left.steps };
}

function parseOperand(scanner: Scanner, depth: number): Operand {
  if (scanner.take(/\s*@/y)) {
    const steps = parseSteps(scanner, NAME, depth);
    if (!steps.every((step) => !fansOut(step))) throw scanner.refusal("a path inside a filter must lead to one value.");
    return { steps };
  }
  const text = scanner.takeQuoted();
  if (text !== null) return { literal: text };
  const word = scanner.take(/\s*(true|false|null)\b/y)?.[1];
  if (word) return { literal: JSON.parse(word) };
  const number = scanner.expect(/\s*(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)/y, "write @.field, a number or text in quotes.");
  return { literal: exactNumber(number[1] ?? "") };
}
