import type { StreamDialect } from "../../contracts/stream-dialect.ts";
import { invalid } from "../../errors.ts";
import type { Value } from "../../exact-json.ts";
import { parseFilter, parsePath } from "../../paths/parse.ts";
import { passes, selectAll } from "../../paths/select.ts";
import type { Filter, Step } from "../../paths/syntax.ts";
import type { StreamEvent } from "./event.ts";

export type Selector = NonNullable<StreamDialect["end"]>[number];

export interface Dialect extends StreamDialect {
  name: string;
  /** A stream is in this dialect if any of its events fits any of these. */
  signs?: Selector[];
  /** Its data is text, even where it happens to be valid JSON. */
  plain?: boolean;
}

/** The value that a dialect's rules see in an event. */
export function dataOf(event: StreamEvent, dialect: Dialect): Value {
  return dialect.plain || event.data === undefined ? event.text : event.data;
}

/** Applies rules, parsing each of their paths and filters once. */
export class RuleReader {
  private readonly filters = new Map<string, Filter>();
  private readonly paths = new Map<string, Step[]>();

  fits(rule: Selector, name: string, data: Value): boolean {
    if (rule.event !== undefined && !isNamed(rule.event, name)) return false;
    return rule.where === undefined || passes(data, this.filter(rule.where));
  }

  all(data: Value, path: string | undefined): Value[] {
    return path === undefined ? [] : selectAll(data, this.steps(path)).filter((value) => value !== null);
  }

  first(data: Value, path: string | undefined): Value | undefined {
    return this.all(data, path)[0];
  }

  filter(source: string): Filter {
    const known = this.filters.get(source);
    if (known) return known;
    const filter = parseFilter(source);
    this.filters.set(source, filter);
    return filter;
  }

  steps(source: string): Step[] {
    const known = this.paths.get(source);
    if (known) return known;
    const path = parsePath(source);
    if (!("steps" in path)) throw invalid("invalid_path", "A dialect's paths cannot be regular expressions.");
    this.paths.set(source, path.steps);
    return path.steps;
  }
}

/** LangGraph adds a subgraph's name after a bar. */
function isNamed(wanted: string | string[], name: string): boolean {
  if (typeof wanted === "string" ? wanted === name : wanted.includes(name)) return true;
  const bar = name.indexOf("|");
  return bar > 0 && isNamed(wanted, name.slice(0, bar));
}

const PATH_KEYS = new Set(["path", "part", "each", "id", "index", "name", "arguments"]);

/** Throws if a path or filter of a user's dialect is not valid. */
export function checkDialect({ keep: _keep, ...groups }: StreamDialect): void {
  const reader = new RuleReader();
  for (const [key, source] of Object.values(groups).flatMap((rules = []) => rules.flatMap(Object.entries))) {
    if (source === undefined) continue;
    if (key === "where") reader.filter(source);
    else if (PATH_KEYS.has(key)) reader.steps(source);
  }
}
