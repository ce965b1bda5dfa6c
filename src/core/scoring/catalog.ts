import * as z from "zod";
import type { CatalogEntry, ConfigField, EvaluatorType } from "../contracts/evaluator.ts";
import type { Json } from "../json.ts";
import type { Metric } from "./metric.ts";
import { DEFAULT_THRESHOLD, METRICS } from "./registry.ts";

export function catalog(): CatalogEntry[] {
  return (Object.entries(METRICS) as [EvaluatorType, Metric][]).map(([type, metric]) => ({
    type,
    name: metric.name,
    description: metric.description,
    category: metric.category,
    needs: metric.needs ?? [],
    judge: metric.judge ?? null,
    threshold: metric.threshold ?? DEFAULT_THRESHOLD,
    version: metric.version,
    definition_fields: metric.definitionFields ?? [],
    config_fields: Object.entries(metric.config?.shape ?? {}).map(([name, schema]) => configField(name, schema)),
  }));
}

/** Read from the schema that checks the setting, so that a form cannot drift from it. */
function configField(name: string, schema: z.ZodType): ConfigField {
  const described = z.toJSONSchema(schema, { unrepresentable: "any" });
  const unset = schema.safeParse(undefined);
  return {
    name,
    label: described.title ?? name,
    description: described.description ?? "",
    kind: kindOf(described),
    required: !unset.success,
    default: unset.data as Json | undefined,
    choices: described.enum?.map(String),
  };
}

function kindOf(schema: z.core.JSONSchema.BaseSchema): ConfigField["kind"] {
  if (schema.enum) return "choice";
  switch (schema.type) {
    case "string":
      return (schema.maxLength ?? 0) > 1_000 ? "long_text" : "text";
    case "number":
    case "integer":
      return "number";
    case "boolean":
      return "boolean";
    case "array":
      return (schema.items as { $ref?: string } | undefined)?.$ref ? "parameters" : "list";
    default:
      return "json";
  }
}
