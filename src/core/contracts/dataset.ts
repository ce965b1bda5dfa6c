import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { caseSchema } from "./case.ts";
import { failureSchema, idSchema, jsonSchema, nameSchema, pageQuerySchema, timestampSchema } from "./common.ts";
import { COLUMN_TYPES, EXPORT_FORMATS } from "./constants.ts";
import { evaluatorTypeSchema, needSchema } from "./evaluator-definition.ts";
import { etagSchema, usedBySchema } from "./record.ts";

const DATASET_FORMATS = ["csv", "tsv", "xlsx", "json", "jsonl"] as const;
export type DatasetFormat = (typeof DATASET_FORMATS)[number];

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export type ColumnType = (typeof COLUMN_TYPES)[number];

const columnNameSchema = z.string().min(1).max(LIMITS.nameLength);

/** Our name: theirs. Ours is a known column or a variable; an empty name leaves a known column unbound. */
const columnMappingSchema = z.record(columnNameSchema, z.string().max(LIMITS.nameLength));
export type ColumnMapping = z.infer<typeof columnMappingSchema>;

/** By the column's name in the file, or the name that it is mapped to. */
const columnTypesSchema = z.record(columnNameSchema, z.enum(COLUMN_TYPES));
export type ColumnTypes = z.infer<typeof columnTypesSchema>;

const columnSchema = z
  .object({ name: z.string(), type: z.enum(COLUMN_TYPES), filled: z.number() })
  .meta({ id: "DatasetColumn" });
export type Column = z.infer<typeof columnSchema>;

/** How to read a file, for whatever cannot be told from the file itself. */
export const readOptionsSchema = z.strictObject({
  format: z.enum(DATASET_FORMATS).optional(),
  delimiter: z.enum([",", ";", "\t", "|"]).optional(),
  encoding: z.string().max(40).optional(),
  header_row: z.coerce.number<number>().int().min(1).max(100).optional(),
  sheet: z.string().max(LIMITS.nameLength).optional(),
  decimal_mark: z.enum([".", ","]).optional(),
  columns: columnMappingSchema.optional(),
  types: columnTypesSchema.optional(),
});
export type ReadOptions = z.output<typeof readOptionsSchema>;

/** The body of an upload is the file, so its options travel in the query, with the two maps as JSON text. */
export const uploadQuerySchema = readOptionsSchema.extend({
  name: nameSchema.optional(),
  filename: z.string().max(1000).optional(),
  columns: z.string().optional().meta({ description: 'JSON, such as {"input":"question"}' }),
  types: z.string().optional().meta({ description: 'JSON, such as {"quantity":"number"}' }),
});
export type UploadQuery = z.output<typeof uploadQuerySchema>;

/** Column names to values, as in a line of JSON Lines. */
const recordSchema = jsonSchema.meta({ type: "object", additionalProperties: true });
const descriptionSchema = z.string().max(2000);

export const inlineCasesSchema = z.strictObject({
  cases: z.array(recordSchema),
  columns: columnMappingSchema.optional(),
  types: columnTypesSchema.optional(),
});
export type InlineCases = z.output<typeof inlineCasesSchema>;

/** Without `cases`, the dataset has no version yet, and can take documents first. */
export const newDatasetSchema = inlineCasesSchema
  .partial()
  .extend({ name: nameSchema, description: descriptionSchema.optional() });
export type NewDataset = z.output<typeof newDatasetSchema>;

export const datasetDetailsSchema = z.strictObject({
  name: nameSchema.optional(),
  description: descriptionSchema.optional(),
});
export type DatasetDetails = z.output<typeof datasetDetailsSchema>;

export const datasetEditSchema = z.strictObject({
  /** The version that the editor was looking at. If there is a newer one, the edit is refused. */
  base_version: z.number().int().min(0).optional(),
  add: z.array(recordSchema).default([]),
  /** Only the named columns change; `null` empties a cell. */
  update: z.array(z.strictObject({ id: idSchema, values: recordSchema })).default([]),
  remove: z.array(idSchema).default([]),
  /** Empty columns, which hold text unless `types` says otherwise. */
  add_columns: z.array(columnNameSchema).max(LIMITS.columns).default([]),
  remove_columns: z.array(columnNameSchema).default([]),
  columns: columnMappingSchema.optional(),
  types: columnTypesSchema.optional(),
  decimal_mark: readOptionsSchema.shape.decimal_mark,
});
export type DatasetEdit = z.output<typeof datasetEditSchema>;

const countsSchema = z.record(z.string(), z.number());

/** Checks that ask the same of a run, with the first case that has one. */
const checkKindSchema = z.object({
  count: z.number(),
  case_id: z.string(),
  /** `checks`, or `turns, turn 2`. */
  cell: z.string(),
  /** The id that they name. Those that are defined in place have the next three instead. */
  evaluator: z.string().optional(),
  type: evaluatorTypeSchema.optional(),
  uses_pass2: z.boolean().optional(),
  needs: z.array(needSchema).optional(),
  /** What their case or turn supplies. */
  has: z.array(needSchema),
  /** Why the first cannot be scored with this mapping of columns. */
  problem: z.string().optional(),
});
export type CheckKind = z.infer<typeof checkKindSchema>;

/** All that a run must know of its cases' checks and turns before it starts, so that it need not read them. */
const checkSummarySchema = z
  .object({
    kinds: z.array(checkKindSchema),
    /** The cases that have each of expected_output, expected_tools and expected_sources, on a turn or as a whole. */
    cases_with: countsSchema,
    /** The turns that have an expected output of their own, and are not their case's last. */
    earlier_outputs: z.number(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "CheckSummary" });
export type CheckSummary = z.infer<typeof checkSummarySchema>;

/** What is known of a version's cases without reading them. */
const contentsSchema = z.object({
  case_count: z.number(),
  /** Under their names in the file. */
  columns: z.array(columnSchema),
  /** Every known column that is bound and every renamed variable, to its name in the file. */
  mapping: z.record(z.string(), z.string()),
  tags: countsSchema,
  evaluator_ids: countsSchema,
  /** Messages sent in one pass over the cases: one for a plain case, and one for each turn of a conversation. */
  turn_count: z.number(),
  /** Left out if no case has checks, nor any turn expectations. */
  checks: checkSummarySchema.optional(),
});
export type Contents = z.infer<typeof contentsSchema>;

export const datasetVersionSchema = contentsSchema
  .extend({ version: z.number(), note: z.string(), created_by: z.string(), created_at: timestampSchema })
  .meta({ id: "DatasetVersion" });
export type DatasetVersion = z.infer<typeof datasetVersionSchema>;

export const datasetSchema = contentsSchema
  .extend({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    /** The newest version, which the other fields describe; 0 before the first. */
    version: z.number(),
    stored_bytes: z.number(),
    created_at: timestampSchema,
    updated_at: timestampSchema,
    etag: etagSchema,
    used_by: usedBySchema,
  })
  .meta({ id: "Dataset" });
export type Dataset = z.infer<typeof datasetSchema>;

export const savedDatasetSchema = datasetSchema
  .extend({
    /** False when the cases equal the newest version's, so that no version was made. */
    changed: z.boolean(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "SavedDataset" });
export type SavedDataset = z.infer<typeof savedDatasetSchema>;

export const datasetPreviewSchema = contentsSchema
  .extend({
    format: z.enum(DATASET_FORMATS),
    sheets: z.array(z.string()),
    /** The first rows, with a cell for each of `columns`, and the cases that they give. */
    rows: z.array(z.array(jsonSchema)),
    cases: z.array(caseSchema),
    /** The names that file columns mention. Upload these before importing. */
    documents: z.array(z.string()),
    warnings: z.array(z.string()),
    /** Why the import would be refused. The other fields then describe what came before the fault. */
    error: failureSchema.nullable(),
  })
  .meta({ id: "DatasetPreview" });
export type DatasetPreview = z.infer<typeof datasetPreviewSchema>;

const versionSchema = z.coerce.number<number>().int().min(1).optional();
export const versionQuerySchema = z.object({ version: versionSchema });

export const casesQuerySchema = pageQuerySchema.extend({
  version: versionSchema,
  search: z.string().max(500).optional(),
  tag: z.string().max(LIMITS.nameLength).optional(),
});
export type CasesQuery = z.output<typeof casesQuerySchema>;

export const caseRowQuerySchema = casesQuerySchema.omit({ cursor: true }).extend({
  offset: z.coerce.number<number>().int().min(0).default(0),
  limit: z.coerce.number<number>().int().min(1).max(200).default(100),
});
export type CaseRowQuery = z.output<typeof caseRowQuerySchema>;

/** A case as a line of a table. */
const caseRowSchema = z
  .object({
    id: z.string(),
    /** In the whole version, from 1. */
    position: z.number(),
    /** The start of each value as text, under the name that the case has for it. */
    previews: z.record(z.string(), z.string()),
  })
  .meta({ id: "CaseRow" });
export type CaseRow = z.infer<typeof caseRowSchema>;

export const caseRowsSchema = z.object({ total: z.number(), items: z.array(caseRowSchema) });
export type CaseRows = z.infer<typeof caseRowsSchema>;

export const exportQuerySchema = versionQuerySchema.extend({ format: z.enum(EXPORT_FORMATS).default("csv") });

/** Some consecutive cases of a version, in R2. Later versions share the chunks that they did not change. */
export interface StoredChunk {
  /** The id of the version that wrote it, a slash, and its digest. */
  name: string;
  cases: number;
}

/** One version under one mapping, as a run keeps it. Plain JSON. */
export interface FrozenDataset {
  id: string;
  name: string;
  version: number;
  case_count: number;
  chunk_sizes: number[];
  /** After mapping: known columns under their canonical names, then variables and file columns. */
  columns: Column[];
  tags: Record<string, number>;
  evaluator_ids: Record<string, number>;
  turn_count: number;
  checks?: CheckSummary;
  /** For `readChunk` alone. */
  storage: { chunks: string[]; columns: Column[]; mapping: ColumnMapping; aliases: ColumnMapping; nested?: string[] };
}
