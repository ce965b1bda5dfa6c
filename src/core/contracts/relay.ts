import * as z from "zod";
import { idSchema, timestampSchema } from "./common.ts";
import { usedBySchema } from "./record.ts";

const RELAY_NAME = /^[A-Za-z\d][\w.-]{0,63}$/;
const RELAY_NAME_RULE = "A relay's name has up to 64 letters, digits, dots, hyphens and underscores.";

export const relayNameSchema = z.string().trim().regex(RELAY_NAME, RELAY_NAME_RULE);

export const relayInputSchema = z
  .strictObject({
    name: relayNameSchema,
    allow: z
      .array(z.string().max(300))
      .max(200)
      .default([])
      .describe("The origins that it calls. This is only shown: a relay obeys its own --allow"),
  })
  .meta({ id: "RelayInput" });
export type RelayInput = z.output<typeof relayInputSchema>;

export const relayReportSchema = relayInputSchema.extend({
  instance: z.uuid().describe("Chosen by the process, which gives the same one when it connects"),
  temporary: z.boolean().default(false).describe("It serves one run, and is forgotten a day after its last report"),
});
export type RelayReport = z.output<typeof relayReportSchema>;

export const relaySchema = z
  .object({
    id: idSchema,
    name: z.string(),
    allow: z.array(z.string()),
    temporary: z.boolean(),
    connected: z.boolean(),
    connections: z.number().describe("Processes that serve this name now, and share its calls"),
    open_calls: z.number(),
    last_seen_at: timestampSchema.nullable(),
    used_by: usedBySchema,
    created_at: timestampSchema,
  })
  .meta({ id: "Relay" });
export type Relay = z.infer<typeof relaySchema>;
