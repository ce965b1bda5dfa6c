import type { Value } from "../../exact-json.ts";
import type { Filter, Key, Step } from "../../paths/syntax.ts";

/** A place that some rule looks at. Each thing that a rule needs there has a mark, which is one character. */
interface Place {
  fields: Map<string, Place>;
  /** Any item of a list, or any field. */
  inside?: Place;
  present?: string;
  values?: Map<Value, string>;
}

/** A rule can only apply to an event that has one of these marks. */
export type Need = string[];

/**
 * A long stream meets dozens of rules in each of thousands of events, and nearly all of them miss. One walk over an
 * event gives its marks, and events with the same marks share the few rules that can apply to them.
 */
export class RuleIndex {
  private readonly root: Place = { fields: new Map() };
  private count = 0;

  /** `null` if a match of this path needs nothing that can be told in advance. */
  needOfPath(steps: Step[]): Need | null {
    const { place } = this.reach(steps);
    if (place === this.root) return null;
    place.present ??= this.newMark();
    return [place.present];
  }

  needOfFilter(filter: Filter): Need | null {
    if (filter.kind === "has") return this.needOfPath(filter.steps);
    if (filter.kind === "not") return null;
    if (filter.kind !== "compare") {
      const needs = filter.filters.map((inner) => this.needOfFilter(inner));
      if (filter.kind === "all") return needs.find(Boolean) ?? null;
      return needs.every((need) => need !== null) ? needs.flat() : null;
    }
    const equality = equalityOf(filter);
    if (!equality) return null;
    const { place, isExact } = this.reach(equality.steps);
    if (!isExact) return null;
    place.values ??= new Map();
    const mark = place.values.get(equality.literal) ?? this.newMark();
    place.values.set(equality.literal, mark);
    return [mark];
  }

  marksOf(value: Value | undefined, place = this.root): string {
    if (value === undefined || value === null) return "";
    let marks = place.present ?? "";
    if (typeof value !== "object") return marks + (place.values?.get(value) ?? "");
    const { inside, fields } = place;
    if (inside)
      for (const item of Array.isArray(value) ? value : Object.values(value)) marks += this.marksOf(item, inside);
    if (fields.size === 0 || Array.isArray(value)) return marks;
    for (const name in value) {
      const field = fields.get(name);
      if (field) marks += this.marksOf((value as Record<string, Value>)[name], field);
    }
    return marks;
  }

  /** As far as the steps can be followed without knowing the event. */
  private reach(steps: Step[]): { place: Place; isExact: boolean } {
    let place = this.root;
    for (const step of steps) {
      const isOfList = step.kind === "field" && /^(?:-?\d+|length)$/.test(step.name);
      if (isOfList || step.kind === "union" || step.kind === "descent") return { place, isExact: false };
      const next = (step.kind === "field" ? place.fields.get(step.name) : place.inside) ?? { fields: new Map() };
      if (step.kind === "field") place.fields.set(step.name, next);
      else place.inside = next;
      place = next;
    }
    return { place, isExact: true };
  }

  private newMark(): string {
    this.count += 1;
    return String.fromCharCode(this.count);
  }
}

/** Numbers are left out, since equal ones may be written differently. */
export function equalityOf(filter: Filter): { steps: Key[]; literal: Value } | null {
  if (filter.kind !== "compare" || filter.operator !== "==") return null;
  const { left, right } = filter;
  if (!("steps" in left && "literal" in right)) return null;
  return ["string", "boolean"].includes(typeof right.literal) ? { steps: left.steps, literal: right.literal } : null;
}
