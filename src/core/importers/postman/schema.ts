import * as z from "zod";
import { listOf, text } from "../lenient.ts";

const flag = z.boolean().optional().catch(undefined);

/** Headers, query values, form fields, variables and the settings of an auth method all have this shape. */
const entrySchema = z.object({ key: text, value: text, type: text, send_as: text, disabled: flag, enabled: flag });
export type Entry = z.output<typeof entrySchema>;

/** Those that are switched on. */
export const entriesSchema = listOf(entrySchema).transform((entries) =>
  entries.filter(({ key, disabled, enabled }) => key !== "" && !disabled && enabled !== false),
);

export const authSchema = z
  .looseObject({ type: text.transform((type) => type.trim().toLowerCase()) })
  .optional()
  .catch(undefined);
export type Auth = NonNullable<z.output<typeof authSchema>>;

const segments = z.union([z.string().transform((whole) => [whole]), listOf(z.string())]).catch([]);

const urlSchema = z.preprocess(
  (url) => (typeof url === "object" && url !== null ? url : { raw: url }),
  z.object({
    raw: text,
    protocol: text,
    host: segments,
    port: text,
    path: segments,
    query: z
      .array(z.unknown())
      .min(1)
      .transform((entries) => entriesSchema.parse(entries))
      .optional()
      .catch(undefined),
    variable: entriesSchema,
  }),
);
export type PostmanUrl = z.output<typeof urlSchema>;

const bodySchema = z.object({
  mode: text,
  disabled: flag,
  raw: text,
  urlencoded: entriesSchema,
  formdata: entriesSchema,
  graphql: z.object({ query: text, variables: text }).catch({ query: "", variables: "" }),
  options: z.object({ raw: z.object({ language: text }) }).catch({ raw: { language: "" } }),
});
export type PostmanBody = z.output<typeof bodySchema>;

/** Version 2.0 allows headers as one block of text. */
function headerEntries(headers: unknown): unknown {
  if (typeof headers !== "string") return headers;
  return headers
    .split("\n")
    .map((line) => ({ key: line.split(":")[0], value: line.slice(line.indexOf(":") + 1).trim() }));
}

export const postmanRequestSchema = z.preprocess(
  (request) => (typeof request === "string" ? { url: request } : request),
  z.object({
    method: text,
    url: urlSchema,
    header: z.preprocess(headerEntries, entriesSchema),
    auth: authSchema,
    body: bodySchema.optional().catch(undefined),
  }),
);
export type PostmanRequest = z.output<typeof postmanRequestSchema>;

/** What a request takes from the folders around it. */
export interface Inherited {
  auth: Auth | undefined;
  /** From the outermost scope to the one that wins. */
  variables: Entry[][];
  hasScript: boolean;
}
