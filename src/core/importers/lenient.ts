import * as z from "zod";

// Other tools' exports leave fields out, write null for them and give numbers for text.

export const text = z.union([z.string(), z.number(), z.boolean()]).transform(String).catch("");

/** Those items that have the shape; empty if it is not a list. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .array(z.unknown())
    .catch([])
    .transform((items) => items.flatMap((value) => item.safeParse(value).data ?? []) as z.output<Item>[]);
}
