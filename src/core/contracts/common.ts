import * as z from "zod";
import type { Json } from "../json.ts";
import { ROLES } from "./roles.ts";

export { hasRole, ROLES, type Role } from "./roles.ts";

export const idSchema = z.string().min(1).max(200);
export const nameSchema = z.string().trim().min(1).max(200);
export const timestampSchema = z.iso.datetime();

/** Values reach schemas already parsed from JSON or YAML, so there is nothing left to check. */
export const jsonSchema = z.unknown() as z.ZodType<Json, Json>;

/** An expected fault, kept as data: a stable code and a message that says what to do. */
export const failureSchema = z.object({ code: z.string(), message: z.string() }).meta({ id: "Failure" });
export type Failure = z.infer<typeof failureSchema>;

export const roleSchema = z.enum(ROLES);

export const pageQuerySchema = z.object({
  cursor: z.string().max(500).optional(),
  limit: z.coerce.number<number>().int().min(1).max(1000).default(100),
});
export type PageQuery = z.output<typeof pageQuerySchema>;

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

/** RFC 9457 problem details. */
export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number(),
    code: z.string(),
    detail: z.string(),
    issues: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: "Problem" });
export type Problem = z.infer<typeof problemSchema>;
