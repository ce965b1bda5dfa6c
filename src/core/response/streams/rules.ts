import { invalid } from "../../errors.ts";
import { isFields, type Value } from "../../exact-json.ts";
import { child, passes } from "../../paths/filter.ts";
import { parseFilter, parsePath } from "../../paths/parse.ts";
import { selectAll } from "../../paths/select.ts";
import { type Filter, fansOut, type Key, type Step } from "../../paths/syntax.ts";
import type { Dialect, Selector } from "./dialect.ts";
import { equalityOf, type Need, RuleIndex } from "./rule-index.ts";

type Test = (data: Value) => boolean;
/** What a path finds, without nulls. */
export type Finder = (data: Value) => readonly Value[];

const PATH_KEYS = ["path", "part", "each", "id", "index", "name", "arguments"] as const;

export interface Compiled<Rule> {
  rule: Rule;
  needs: Need[];
  fits(name: string, data: Value): boolean;
  find: Record<(typeof PATH_KEYS)[number], Finder>;
}

type Group = { [Name in keyof Dialect]-?: NonNullable<Dialect[Name]> extends Selector[] ? Name : never }[keyof Dialect];
export type Rules = { [Name in Group]: Compiled<NonNullable<Dialect[Name]>[number]>[] };

const GROUPS = [
  ...["signs", "text", "reasoning", "asides", "breaks", "tool_calls", "sources"],
  ...["refusal", "cut_off", "usage", "model", "error", "end", "unsure", "data"],
] as Group[];
const MAX_SHAPES = 200;
const NONE: readonly Value[] = [];
const compiled = new WeakMap<Dialect, { rules: Rules; index: RuleIndex }>();

function byGroup(rulesIn: (group: Group) => Compiled<Selector>[]): Rules {
  return Object.fromEntries(GROUPS.map((group) => [group, rulesIn(group)])) as Rules;
}

function compile(dialect: Dialect): { rules: Rules; index: RuleIndex } {
  const known = compiled.get(dialect);
  if (known) return known;
  const index = new RuleIndex();
  const rules = byGroup((group) => (dialect[group] ?? []).map((rule) => compileRule(rule, group, index)));
  compiled.set(dialect, { rules, index });
  return { rules, index };
}

/** Throws if a path or filter is not valid. */
export function rulesOf(dialect: Dialect): Rules {
  return compile(dialect).rules;
}

/** For one stream: gives the rules that can apply to an event. */
export function ruleChooser(dialect: Dialect): (data: Value) => Rules {
  const { rules, index } = compile(dialect);
  const chosen = new Map<string, Rules>();
  return (data) => {
    const marks = index.marksOf(data);
    const known = chosen.get(marks);
    if (known) return known;
    if (chosen.size >= MAX_SHAPES) return rules;
    const canApply = ({ needs }: Compiled<Selector>): boolean =>
      needs.every((need) => need.some((mark) => marks.includes(mark)));
    const few = byGroup((group) => (rules[group] as Compiled<Selector>[]).filter(canApply));
    chosen.set(marks, few);
    return few;
  };
}

function compileRule(rule: Selector, group: Group, index: RuleIndex): Compiled<Selector> {
  const paths = rule as Partial<Record<string, string>>;
  const find = Object.fromEntries(PATH_KEYS.map((key) => [key, finderOf(paths[key])])) as Compiled<Selector>["find"];
  const names = rule.event === undefined ? null : new Set([rule.event].flat());
  const filter = rule.where === undefined ? null : parseFilter(rule.where);
  const test = filter && testOf(filter);
  // An error's path only says where its words are.
  const needed = group === "error" ? undefined : (paths.path ?? paths.each);
  const needs = [filter && index.needOfFilter(filter), needed ? index.needOfPath(stepsOf(needed)) : null];
  return {
    rule,
    find,
    needs: needs.filter((need) => need !== null),
    fits: (name, data) => (!names || isNamed(names, name)) && (!test || test(data)),
  };
}

export function anyFits(rules: Compiled<Selector>[], name: string, data: Value): boolean {
  for (const { fits } of rules) if (fits(name, data)) return true;
  return false;
}

/** LangGraph adds a subgraph's name after a bar. */
function isNamed(names: Set<string>, name: string): boolean {
  if (names.has(name)) return true;
  const bar = name.indexOf("|");
  return bar > 0 && names.has(name.slice(0, bar));
}

/** Comparisons of one field with many texts become one look-up. */
function testOf(filter: Filter): Test {
  if (filter.kind === "all") return filter.filters.map(testOf).reduce((a, b) => (data) => a(data) && b(data));
  if (filter.kind === "not") {
    const test = testOf(filter.filter);
    return (data) => !test(data);
  }
  if (filter.kind === "has") {
    const get = getterOf(filter.steps);
    return (data) => (get(data) ?? false) !== false;
  }
  const tests: Test[] = [];
  const wanted = new Map<string, Set<Value | undefined>>();
  for (const one of filter.kind === "any" ? filter.filters : [filter]) {
    const equality = equalityOf(one);
    if (!equality) {
      tests.push(one === filter ? (data) => passes(data, one) : testOf(one));
      continue;
    }
    const place = JSON.stringify(equality.steps);
    const values = wanted.get(place) ?? new Set();
    const get = getterOf(equality.steps);
    if (values.size === 0) tests.push((data) => values.has(get(data)));
    wanted.set(place, values.add(equality.literal));
  }
  return tests.reduce((a, b) => (data) => a(data) || b(data));
}

function getterOf(keys: Key[]): (data: Value) => Value | undefined {
  return (data) => {
    let value: Value | undefined = data;
    for (const key of keys) {
      if (typeof value !== "object" || value === null) return undefined;
      value = child(value, key);
    }
    return value;
  };
}

function stepsOf(source: string): Step[] {
  const path = parsePath(source);
  if (!("steps" in path)) throw invalid("invalid_path", "A dialect's paths cannot be regular expressions.");
  return path.steps;
}

function finderOf(source: string | undefined): Finder {
  return source === undefined ? () => NONE : finderOfSteps(stepsOf(source));
}

/** Fields, wildcards and filters are followed here, as the general library takes longer than parsing the event. */
function finderOfSteps(steps: Step[]): Finder {
  const at = steps.findIndex(fansOut);
  const get = getterOf((at < 0 ? steps : steps.slice(0, at)) as Key[]);
  const rest = at < 0 ? (value: Value) => [value] : forkOf(steps.slice(at));
  return (data) => {
    const value = get(data);
    return value === undefined || value === null ? NONE : rest(value);
  };
}

function forkOf(steps: Step[]): Finder {
  const [fork, ...after] = steps;
  if (fork?.kind !== "wildcard" && fork?.kind !== "filter")
    return (value) => selectAll(value, steps).filter((found) => found !== null);
  const test = fork.kind === "filter" ? testOf(fork.filter) : null;
  const rest = finderOfSteps(after);
  return (value) => {
    const items = Array.isArray(value) ? value : isFields(value) ? Object.values(value) : NONE;
    if (items.length !== 1) return items.flatMap((item) => (!test || test(item) ? rest(item) : NONE));
    const item = items[0] as Value;
    return !test || test(item) ? rest(item) : NONE;
  };
}
