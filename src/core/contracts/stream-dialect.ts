import * as z from "zod";
import type { DIALECT_NAMES } from "./constants.ts";

const path = z.string().min(1);

/** Which events a rule applies to. With no key, all of them. */
const selector = {
  event: z.array(z.string()).max(50).or(z.string()).optional().describe("The names on the event's `event:` line"),
  where: path.optional().describe("A filter on the event's data, such as @.type=='token'"),
};

const rules = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.strictObject({ ...selector, ...shape })).max(20);

const textRules = rules({
  path,
  mode: z.enum(["append", "replace", "fallback"]).optional().describe("A fallback counts if no other text came"),
  part: path.optional().describe("The id of the part or message that the text belongs to"),
});

/** How to join a stream's events into one answer. Built-in dialects are written in the same form. */
export const streamDialectSchema = z
  .strictObject({
    text: textRules.min(1),
    reasoning: textRules.optional(),
    keep: z.enum(["all_parts", "last_part"]).optional(),
    refusal: rules({ path: path.optional() }).optional(),
    tool_calls: rules({
      each: path.optional().describe("Where the calls are; the other paths start there"),
      id: path.optional(),
      index: path.optional(),
      name: path.optional(),
      name_separator: z.string().min(1).optional(),
      arguments: path.optional(),
      mode: z.enum(["append", "replace"]).optional().describe("Append when the arguments come in pieces"),
    }).optional(),
    sources: rules({ path }).optional().describe("Passages, as texts or as objects with a text, title or url"),
    cut_off: rules({}).optional().describe("The model stopped at its limit of tokens"),
    usage: rules({ path, mode: z.enum(["replace", "add"]).optional() }).optional(),
    model: rules({ path }).optional(),
    error: rules({ path: path.optional() }).optional(),
    end: rules({}).optional().describe("Without this, the stream ends when it closes"),
  })
  .meta({ id: "StreamDialect" });
export type StreamDialect = z.infer<typeof streamDialectSchema>;

export type DialectName = (typeof DIALECT_NAMES)[number];
