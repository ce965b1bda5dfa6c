import * as z from "zod";

/** YAML reads `values: 42` as a number and `true` as no text, and people leave the brackets off a list of one. */
export function textListSchema(most: number): z.ZodType<string[]> {
  const asList = (value: unknown): unknown =>
    value === undefined
      ? value
      : [value].flat().map((item) => (typeof item === "number" || typeof item === "boolean" ? String(item) : item));
  return z.preprocess(asList, z.array(z.string().min(1, "This is empty.").max(10_000)).min(1).max(most));
}

export const longTextSchema = z.string().trim().min(1, "This is empty.").max(20_000);
