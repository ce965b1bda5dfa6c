import { evaluatorImportSchema } from "../contracts/evaluator.ts";
import { isJsonObject, type Json } from "../json.ts";
import { validate } from "../validate.ts";

/** A file holds one definition, a list, or an export: `{ version, evaluators: […] }`. They are not checked here. */
export function definitionsIn(file: Json): { item: Json; place: string }[] {
  const placed = (list: Json[], parent: string) => list.map((item, index) => ({ item, place: `${parent}[${index}]` }));
  if (Array.isArray(file)) return placed(file, "");
  if (!isJsonObject(file)) return [{ item: file, place: "" }];
  const { $schema: _, ...content } = file;
  if (!Array.isArray(content.evaluators)) return [{ item: content, place: "" }];
  validate(evaluatorImportSchema.shape.version, content.version);
  return placed(content.evaluators, "evaluators");
}
