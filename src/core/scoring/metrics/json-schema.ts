import * as z from "zod";
import { assertShallow, type JsonObject, parseJson } from "../../json.ts";
import { defineMetric, measured } from "../metric.ts";
import { refusingAt } from "../refusal.ts";
import { checkSchema } from "../schema/check-schema.ts";
import { violationsOf } from "../schema/violations.ts";
import { excerpt, quoted } from "../text/wording.ts";

const CODE_FENCE = /^```[a-z]*\r?\n([\s\S]*)```$/i;
const SHOWN_VIOLATIONS = 10;

export const jsonSchema = defineMetric({
  name: "JSON Schema",
  description: "The answer is JSON that fits a schema.",
  category: "check",
  version: 1,
  threshold: 1,
  config: z.object({
    schema: z.record(z.string(), z.unknown()).meta({ title: "Schema", description: "{} accepts any JSON." }),
    allow_code_fence: z.boolean().default(false).meta({
      title: "Allow a code fence",
      description: "The JSON may stand in a Markdown code block.",
    }),
  }),
  check({ config }) {
    refusingAt("config.schema", () => checkSchema(config.schema as JsonObject));
    return {};
  },
  evaluate({ answer }, { config }) {
    const inFence = CODE_FENCE.exec(answer.trim())?.[1];
    if (inFence !== undefined && !config.allow_code_fence) {
      return measured(0, "The answer is a Markdown code block, not bare JSON. config.allow_code_fence accepts that.");
    }
    const value = parseJson(inFence ?? answer);
    if (value === undefined) return measured(0, `The answer is not JSON: ${quoted(answer)}`);
    assertShallow(value, "It");
    const errors = violationsOf(value, config.schema as JsonObject)
      .slice(0, SHOWN_VIOLATIONS)
      .map(({ path, message }) => ({ path: excerpt(path), message: excerpt(message) }));
    const [first] = errors;
    if (!first) return measured(1, "The answer fits the schema.");
    return measured(0, `At ${first.path}: ${first.message}`, { kind: "schema_errors", errors });
  },
});
