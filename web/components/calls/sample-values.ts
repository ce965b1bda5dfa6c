import type { Json, JsonObject } from "../../../src/core/json.ts";

export type SampleType = "text" | "number" | "json";

export interface Sample {
  type: SampleType;
  text: string;
}

/** What was typed for each variable, by its name. */
export type Samples = Record<string, Sample>;

export function sampleOf(samples: Samples, name: string): Sample {
  return (Object.hasOwn(samples, name) && samples[name]) || { type: "text", text: "" };
}

/** `undefined` when the text is not of its type. */
function typedValue({ type, text }: Sample): Json | undefined {
  if (type === "text") return text;
  try {
    const value: Json = JSON.parse(text);
    return type === "json" || Number.isFinite(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function sampleError(sample: Sample): string | undefined {
  if (typedValue(sample) !== undefined) return undefined;
  return sample.type === "number" ? "Type a number, such as 3 or 0.5." : 'Type JSON, such as ["a", "b"] or true.';
}

/** The variables to send, and a reason not to send them if one is not of its type. */
export function readSamples(names: string[], samples: Samples): { variables: JsonObject; problem: string | undefined } {
  const values = names.map((name) => [name, typedValue(sampleOf(samples, name))] as const);
  const [wrong] = values.find(([, value]) => value === undefined) ?? [];
  return {
    variables: Object.fromEntries(values.map(([name, value]) => [name, value ?? null])),
    problem: wrong && `Correct the value of ${wrong} first.`,
  };
}
