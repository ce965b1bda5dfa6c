/// <reference path="./nunjucks.d.ts" />
import nunjucks, { type Node } from "nunjucks/browser/nunjucks.js";
import { messageOf } from "../../errors.ts";
import { isJsonObject, type Json } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { type Entry, NotImported } from "./entry.ts";

/** Variables, and under `env` those of the configuration's own `env`. */
export type Scope = Record<string, unknown>;

type UnsetListener = (name: string, isPrinted: boolean) => void;

const FILTERS =
  /^(?:abs|capitalize|d|default|dump|e|escape|first|float|indent|int|join|last|length|list|lower|replace|reverse|round|safe|sort|string|striptags|sum|title|trim|truncate|upper|urlencode|wordcount)$/;
const COMPARISONS: Record<string, (left: number, right: number) => boolean> = {
  // biome-ignore lint/suspicious/noDoubleEquals: in Nunjucks a CSV's "5" equals 5.
  "==": (left, right) => left == right,
  // biome-ignore lint/suspicious/noDoubleEquals: as above.
  "!=": (left, right) => left != right,
  "===": (left, right) => left === right,
  "!==": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};
const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  Add: (left, right) => left + right,
  Sub: (left, right) => left - right,
  Mul: (left, right) => left * right,
  Div: (left, right) => left / right,
  Mod: (left, right) => left % right,
};
const MOST_STEPS = 1_000_000;

const library = new nunjucks.Environment([]);

export function isTemplate(text: string): boolean {
  return /\{[{%#]/.test(text);
}

/**
 * Fills a template that stands at `entry`. Nunjucks renders by compiling to JavaScript, which a template can break out
 * of, so only its parser and its filters are used. `onUnset` hears of each variable that has no value.
 */
export function render(template: string, scope: Scope, entry: Entry, onUnset?: UnsetListener): string {
  if (!isTemplate(template)) return template;
  let steps = 0;
  const outermost = { ...scope };

  function evaluate(node: Node, within: Scope, parent?: Node): unknown {
    steps += 1;
    if (steps > MOST_STEPS) throw entry.obstacle("The template's loops run too long.");
    const of = (inner: Node): unknown => evaluate(inner, within, node);
    switch (node.typename) {
      case "Root":
      case "NodeList":
      case "Output":
        return joined(node.children.map(of), entry);
      case "TemplateData":
      case "Literal":
        return node.value;
      case "Symbol":
        if (!Object.hasOwn(within, String(node.value))) onUnset?.(String(node.value), parent?.typename === "Output");
        return member(within, node.value);
      case "LookupVal": {
        const value = member(of(node.target), of(node.val));
        if (value !== undefined || node.target.value !== "env") return value;
        throw entry.obstacle(`env.${of(node.val)} would be written into the cases. Make it a variable.`);
      }
      case "Group":
        return node.children.map(of).at(-1);
      case "Array":
        return node.children.map(of);
      case "If":
      case "InlineIf":
        return of(node.cond) ? of(node.body) : node.else_ ? of(node.else_) : "";
      case "For": {
        const rounds = loopScopes(node.name, of(node.arr), within).map((each) => evaluate(node.body, each));
        return rounds.length === 0 && node.else_ ? of(node.else_) : joined(rounds, entry);
      }
      case "Not":
        return !of(node.target);
      case "And":
        return of(node.left) && of(node.right);
      case "Or":
        return of(node.left) || of(node.right);
      case "Add":
      case "Sub":
      case "Mul":
      case "Div":
      case "Mod": {
        // Nunjucks runs `a * b % c` from the left, but parses it as `a * (b % c)`.
        if (node.right.typename in ARITHMETIC) throw entry.obstacle("Put the template's arithmetic in brackets.");
        return bounded(ARITHMETIC[node.typename]?.(of(node.left) as number, of(node.right) as number), entry);
      }
      case "Concat":
        return joined([`${of(node.left)}`, `${of(node.right)}`], entry);
      case "In": {
        const [item, whole] = [of(node.left), of(node.right)];
        return isJsonObject(whole) ? Object.hasOwn(whole, String(item)) : (whole as string).includes(item as string);
      }
      case "Is":
        if (!/^(?:un)?defined$/.test(String(node.right.value)))
          throw entry.obstacle("Of the tests after is, only defined is imported.");
        return (of(node.left) !== undefined) === (node.right.value === "defined");
      case "Set": {
        if (within !== outermost) throw entry.obstacle("The template has a set inside a loop, which is not imported.");
        const value = of((node.value as Node | null) ?? node.body.body);
        for (const { value: name } of node.targets)
          Object.defineProperty(outermost, String(name), { value, enumerable: true, configurable: true });
        return "";
      }
      case "Compare":
        return node.ops.reduce<unknown>(
          (left, { type, expr }) => COMPARISONS[type]?.(left as number, of(expr) as number),
          of(node.expr),
        );
      case "Filter":
        return filterNamed(String(node.name.value), entry)(...node.args.children.map(of));
      case "FunCall":
        throw entry.obstacle("The template calls a function, which is never run.");
      default:
        throw entry.obstacle(`The template uses Nunjucks's ${node.typename}, which is not imported.`);
    }
  }

  try {
    return evaluate(nunjucks.parser.parse(template), outermost) as string;
  } catch (error) {
    if (error instanceof NotImported) throw error;
    throw entry.obstacle(`The template cannot be filled: ${messageOf(error)}.`);
  }
}

/** Each text in a list or an object, at any depth. */
export function mapTexts(value: Json, change: (text: string) => Json): Json {
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isJsonObject(value)) return typeof value === "string" ? change(value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]));
}

function member(parent: unknown, key: unknown): unknown {
  return Object.hasOwn(Object(parent), String(key)) ? (parent as Scope)[String(key)] : undefined;
}

function joined(values: unknown[], entry: Entry): string {
  return bounded(
    values.reduce<string>((sum, value) => sum + String(value ?? ""), ""),
    entry,
  );
}

function bounded<Value>(value: Value, entry: Entry): Value {
  if (typeof value !== "string" || value.length <= LIMITS.caseBytes) return value;
  throw entry.obstacle("Filled in, the template is longer than a case may be.");
}

function loopScopes(names: Node, list: unknown, outer: Scope): Scope[] {
  const isPairs = names.typename === "Array";
  const items: unknown[] = isPairs && isJsonObject(list) ? Object.entries(list) : Array.from((list ?? []) as unknown[]);
  const { length } = items;
  return items.map((item, index) => ({
    ...outer,
    ...(isPairs
      ? Object.fromEntries(names.children.map(({ value }, position) => [value, member(item, position)]))
      : { [String(names.value)]: item }),
    loop: {
      index: index + 1,
      index0: index,
      revindex: length - index,
      revindex0: length - index - 1,
      first: index === 0,
      last: index === length - 1,
      length,
    },
  }));
}

function filterNamed(name: string, entry: Entry): (...values: unknown[]) => unknown {
  if (name === "load") return (text) => JSON.parse(String(text));
  if (FILTERS.test(name)) return library.getFilter(name);
  throw entry.obstacle(`The template uses the filter ${name}, which is not imported.`);
}
