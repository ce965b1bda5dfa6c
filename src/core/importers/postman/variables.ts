import { tooLarge } from "../../errors.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";
import type { Entry } from "./schema.ts";

export type Resolve = (text: string) => string;

const VARIABLE = /\{\{([^{}"\n]{1,200})\}\}/g;
const MOST_SUBSTITUTIONS = 10_000;

/** Fills in variables, whose values may name others. One that has no value becomes a variable of ours. */
export function variableResolver(scopes: Entry[][], warnings: string[]): Resolve {
  const filled = scopes.flat().filter(({ value }) => value !== "");
  const values = new Map(filled.map(({ key, value }) => [key, value]));
  let substitutions = 0;
  let characters = 0;
  const resolve = (text: string, open: string[]): string =>
    text.replace(VARIABLE, (written, name: string) => {
      const value = open.includes(name) ? undefined : values.get(name);
      if (value === undefined) return placeholderFor(written, name, warnings);
      substitutions += 1;
      characters += value.length;
      if (characters > LIMITS.requestBytes || substitutions > MOST_SUBSTITUTIONS || open.length > LIMITS.nesting) {
        const limit = formatMegabytes(LIMITS.requestBytes);
        throw tooLarge("import_too_large", `The variables repeat one another without end, or fill over ${limit}.`);
      }
      return resolve(value, [...open, name]);
    });
  return (text) => resolve(text, []);
}

function placeholderFor(written: string, name: string, warnings: string[]): string {
  if (name === "input") return written;
  if (/^\$(?:guid|randomUUID)$/.test(name)) {
    warnings.push(`${written} became {{conversation.id}}, which is new for each case.`);
    return "{{conversation.id}}";
  }
  const placeholder = `{{${name.trim().replace(/^\$/, "").replace(/\W/g, "_")}}}`;
  warnings.push(`${written} has no value in the collection. Replace ${placeholder}, or fill it from a dataset column.`);
  return placeholder;
}
