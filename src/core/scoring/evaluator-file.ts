import { evaluatorImportSchema } from "../contracts/evaluator.ts";
import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import { validate } from "../validation/validate.ts";
import { predefinedEvaluator } from "./predefined.ts";

/** A file holds one definition, a list, or an export: `{ version, evaluators: […] }`. They are not checked here. */
export function definitionsIn(file: Json): { item: Json; place: string }[] {
  const placed = (list: Json[], parent: string) =>
    list.map((item, index) => ({ item: inOurTerms(item), place: `${parent}[${index}]` }));
  if (Array.isArray(file)) return placed(file, "");
  if (!isJsonObject(file)) return [{ item: file, place: "" }];
  const { $schema: _, ...content } = file;
  if (!Array.isArray(content.evaluators)) return [{ item: inOurTerms(content), place: "" }];
  validate(evaluatorImportSchema.shape.version, content.version);
  return placed(content.evaluators, "evaluators");
}

/** A folder of test definitions stamps its files, and gives the evaluators that its own tool has the type `predefined`. */
function inOurTerms(item: Json): Json {
  if (!isJsonObject(item)) return item;
  const { created_at: _created, updated_at: _updated, path: _path, ...definition } = item;
  const ours = definition.type === "predefined" && predefinedEvaluator(definition.id);
  if (!ours) return definition;
  const { config, uses_pass2: _pass2, eval_prompt: _prompt, extraction_regex: _regex, ...common } = definition;
  const tolerance = ours.type === "regex" && isJsonObject(config) ? config.tolerance : undefined;
  return { ...common, ...(ours as JsonObject), ...(tolerance !== undefined && { config: { tolerance } }) };
}
