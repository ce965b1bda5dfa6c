import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { nameSchema, timestampSchema } from "./common.ts";
import { etagSchema, usedBySchema } from "./record.ts";

/** Days that finished runs are kept; `null` keeps them for ever. */
const retentionSchema = z.number().int().min(1).max(36_500).nullable();

export const projectSchema = z
  .object({
    id: z.string(),
    organization_id: z.string(),
    name: z.string(),
    retention_days: retentionSchema,
    created_at: timestampSchema,
    etag: etagSchema,
    used_by: usedBySchema,
  })
  .meta({ id: "Project" });
export type Project = z.infer<typeof projectSchema>;

export const newProjectSchema = z.strictObject({ name: nameSchema, retention_days: retentionSchema.optional() });
export type NewProject = z.infer<typeof newProjectSchema>;

const dollarsSchema = z.number().min(0).max(1_000_000);

/** US dollars for a million tokens. */
const priceSchema = z
  .strictObject({ model: nameSchema, input_per_million: dollarsSchema, output_per_million: dollarsSchema })
  .meta({ id: "Price" });
export type Price = z.infer<typeof priceSchema>;
export type PriceTable = Price[];

export const pricesSchema = z.strictObject({
  prices: z
    .array(priceSchema)
    .max(LIMITS.prices)
    .superRefine((prices, context) => {
      const seen = new Set<string>();
      for (const [index, { model }] of prices.entries()) {
        const message = `"${model}" is listed twice. Keep one price for it.`;
        if (seen.has(model.toLowerCase())) context.addIssue({ code: "custom", path: [index, "model"], message });
        seen.add(model.toLowerCase());
      }
    }),
});

export const savedPricesSchema = z.object({ ...pricesSchema.shape, etag: etagSchema });
