import * as z from "zod";

/** In the schema of a record that can be changed. The server fills it in, and honours `If-Match` on the record's routes. */
export const etagSchema = z.string().optional().describe("Send it as If-Match, and a stale change is refused");

const dependentSchema = z
  .object({
    kind: z.string().describe("Such as suite, schedule or trigger"),
    id: z.string(),
    name: z.string(),
  })
  .meta({ id: "Dependent" });
export type Dependent = z.infer<typeof dependentSchema>;

/** In the schema of a record that others use. The server fills it in from `features/usage`. */
export const usedBySchema = z
  .array(dependentSchema)
  .optional()
  .describe("What would stop working without it. Given when the record is read or listed");
