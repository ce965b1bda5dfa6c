import * as z from "zod";
import { jsonSchema } from "../../core/contracts/common.ts";
import { readOptionsSchema } from "../../core/contracts/dataset.ts";
import { evaluatorDefinitionSchema } from "../../core/contracts/evaluator.ts";
import { suiteDefinitionSchema } from "../../core/contracts/suite.ts";

const pathSchema = z.string().trim().min(1);

const datasetSchema = z
  .strictObject({
    file: pathSchema.optional().describe("A CSV, TSV, XLSX, JSON or JSON Lines file, or a folder of test definitions"),
    cases: z.array(z.record(z.string(), jsonSchema)).optional().describe("The cases themselves, in place of a file"),
    id: suiteDefinitionSchema.shape.dataset.shape.id.optional().describe("A saved dataset, in place of a file"),
    version: suiteDefinitionSchema.shape.dataset.shape.version,
    documents: pathSchema.optional().describe("The folder that holds the documents which file columns name"),
    ...readOptionsSchema.shape,
  })
  .refine(({ file, cases, id }) => [file, cases, id].filter(Boolean).length === 1, {
    error: 'Give exactly one of "file", "cases" and "id".',
  });
export type DatasetSource = z.output<typeof datasetSchema>;

/** A suite as the API takes it, but for files in place of saved things. */
export const suiteFileSchema = z.strictObject({
  ...suiteDefinitionSchema.shape,
  dataset: z.union([pathSchema.transform((file): DatasetSource => ({ file })), datasetSchema], {
    error: "Name the cases, such as dataset: { file: cases.csv }.",
  }),
});
export type SuiteFileContent = z.output<typeof suiteFileSchema>;

export const evaluatorFileSchema = z.union([
  evaluatorDefinitionSchema,
  z.array(evaluatorDefinitionSchema),
  z.object({ evaluators: z.array(evaluatorDefinitionSchema) }),
]);
