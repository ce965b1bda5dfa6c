import { isFields, type Value } from "../exact-json.ts";
import type { Member, Step } from "./syntax.ts";

const NOTHING = "0:0";

/**
 * What a step selects in one value, in the notation of jsonpath-plus. After a bare name or `*`, the library would take
 * the next segment for a key if the response had one like it, so names are quoted and `*` is a filter that all pass.
 */
export function segmentFor(value: Value, steps: Step[], position: number): string {
  const step = steps[position];
  // The library would look inside texts and exact numbers.
  if (!step || !(Array.isArray(value) || isFields(value))) return NOTHING;
  if (step.kind === "descent") return "..";
  if (step.kind === "wildcard" || step.kind === "filter") return `?(${position})`;
  if (step.kind === "union") return step.members.flatMap((member) => spell(member, value) ?? []).join(",") || NOTHING;
  // `$..length` means fields of that name, not the length of every list.
  const isLength = step.kind === "field" && step.name === "length" && steps[position - 1]?.kind !== "descent";
  return isLength ? "'length'" : (spell(step, value) ?? NOTHING);
}

/** An item of a list is written as a slice of one, since the library has no negative indexes. */
function spell(member: Member, container: Value): string | null {
  if (member.kind === "slice") return Array.isArray(container) ? member.range : null;
  const name = member.kind === "field" ? member.name : String(member.index);
  if (!Array.isArray(container)) return `'${name.replace(/['\\]/g, "\\$&")}'`;
  const index = /^-?\d+$/.test(name) ? Number(name) : Number.NaN;
  return Math.abs(index) <= container.length ? `${index}:${index + 1 || ""}` : null;
}
