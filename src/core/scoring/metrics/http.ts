import * as z from "zod";
import type { Scale } from "../../contracts/evaluator.ts";
import { fieldOf, numberOf, textOf, tryParseExact, type Value } from "../../exact-json.ts";
import type { Json, JsonObject } from "../../json.ts";
import { parsePath } from "../../paths/parse.ts";
import { checkConnector } from "../../request/check.ts";
import { connectorVariables } from "../../request/uses.ts";
import { readPath } from "../../response/reading.ts";
import { shortened } from "../../text.ts";
import { defineMetric, errored, type Measurement, type MetricSettings, measured } from "../metric.ts";
import { fieldText } from "../named-fields.ts";
import { cellOf } from "../placeholders.ts";
import { invalidSetting, refusingAt } from "../refusal.ts";
import { connectorOfScorer, requestShape, SENT_FIELDS } from "../scorer-settings.ts";
import { type Material, writtenExpected } from "../subject.ts";
import { quoted } from "../text/wording.ts";

const LONGEST_REASON = 2_000;
const UNIT: Scale = { min: 0, max: 1, source: "default" };

const { url, headers, ...otherRequestSettings } = requestShape;
const path = z.string().trim().min(1).max(1_000).optional();
const configSchema = z.object({
  url,
  headers,
  score_path: path.meta({
    title: "Score path",
    description: "Where the reply has its number, or true or false, if not in score or pass.",
  }),
  reason_path: path.meta({ title: "Reason path", description: "Where it says why, if not in reason." }),
  min_score: z.number().optional().meta({ title: "Lowest score", description: "Left empty, 0." }),
  max_score: z.number().optional().meta({ title: "Highest score", description: "Left empty, 1." }),
  ...otherRequestSettings,
});
type HttpSettings = MetricSettings<z.output<typeof configSchema>>;

export const http = defineMetric({
  name: "Your own scorer",
  description: "Sends each case and its answer to your own service, which replies with a score.",
  category: "check",
  version: 1,
  alsoReads: [
    "expected_output",
    "retrieval_context",
    "tools_called",
    "expected_tools",
    "source_ids",
    "expected_sources",
  ],
  config: configSchema,
  fieldsFor: ({ config }) => columnsIn(config),
  check({ config }) {
    refusingAt("config", () => checkConnector(connectorOfScorer(config as JsonObject)));
    for (const key of ["score_path", "reason_path"] as const) {
      const source = config[key];
      if (source) refusingAt(`config.${key}`, () => parsePath(source));
    }
    const { min_score: min = UNIT.min, max_score: max = UNIT.max } = config;
    if (min >= max) throw invalidSetting("config.max_score", "This must be above the lowest score.");
    return { scale: { min, max, source: "config" } };
  },
  evaluate: (material, settings) => ({
    kind: "scorer",
    input: material.subject.case.input,
    variables: valuesOf(material, columnsIn(settings.config)),
    read: (body) => readReply(body, settings),
  }),
});

const known = new WeakMap<object, string[]>();

/** The columns and custom output fields that its request names. */
function columnsIn(config: HttpSettings["config"]): string[] {
  const isOwn = (name: string): boolean => !SENT_FIELDS.some((field) => field === name);
  const names =
    known.get(config) ?? connectorVariables(connectorOfScorer(config as JsonObject)).variables.filter(isOwn);
  known.set(config, names);
  return names;
}

function valuesOf(material: Material, columns: string[]): JsonObject {
  const { case: item, answer, transcript } = material.subject;
  const usual = {
    case_id: item.id,
    input: item.input,
    actual_output: material.answer,
    expected_output: writtenExpected(material.subject) || null,
    retrieval_context: answer.retrieval_context ?? item.retrieval_context ?? null,
    source_ids: answer.source_ids ?? null,
    expected_sources: item.expected_sources ?? null,
    tool_calls: answer.tool_calls as Json,
    expected_tools: (item.expected_tools ?? null) as Json,
    transcript,
    variables: item.variables,
  } satisfies Record<(typeof SENT_FIELDS)[number], Json>;
  return {
    ...Object.fromEntries(columns.map((name) => [name, cellOf(item, name) ?? fieldText(material, name)])),
    ...usual,
  };
}

function readReply(body: string, { config, scale, threshold = 1 }: HttpSettings): Measurement {
  const root = tryParseExact(body) ?? null;
  const at = (source: string): Value => readPath({ body, root }, parsePath(source)) ?? null;
  const named = (...names: string[]): Value =>
    names.map((name) => fieldOf(root, name)).find((each) => each != null) ?? null;
  const isBare = typeof root === "boolean" || numberOf(root) !== null;
  const given = config.score_path ? at(config.score_path) : isBare ? root : named("score");
  const passes = typeof given === "boolean" ? given : config.score_path ? null : named("pass", "passed");
  const number = typeof given === "string" && /^-?\d+(?:\.\d+)?$/.test(given) ? Number(given) : numberOf(given);
  const isMalformed =
    (given !== null && typeof given !== "boolean" && number === null) ||
    (passes !== null && typeof passes !== "boolean");
  // A scorer that reports its own failure often sends a score of 0 beside it.
  if (named("error") || isMalformed || (number === null && passes === null)) {
    return errored(
      "scorer_reply_unreadable",
      `The scorer's reply is no score, such as {"score": 0.9}: ${quoted(body)}`,
    );
  }
  const why = config.reason_path ? at(config.reason_path) : named("reason");
  const said = why === null ? "" : ` ${shortened(textOf(why), LONGEST_REASON)}`;
  const byVerdict = (): Measurement =>
    measured(Number(passes), `The scorer ${passes ? "passed" : "failed"} it.${said}`);
  if (number === null) return byVerdict();
  const { min, max } = scale ?? UNIT;
  if (number < min || number > max) {
    const fix = "Set config.min_score and config.max_score.";
    return errored("score_out_of_range", `The scorer gave ${number}, which is outside ${min} to ${max}. ${fix}`);
  }
  const value = (number - min) / (max - min);
  // Where the scorer says both and the threshold would say otherwise, its own verdict counts.
  if (passes !== null && passes !== value >= threshold) return byVerdict();
  return measured(value, `The scorer gave ${number}.${said}`);
}
