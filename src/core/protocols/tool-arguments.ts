import { caseSchema } from "../contracts/case.ts";
import type { McpTool } from "../contracts/discovery.ts";
import { listNames } from "../datasets/columns/columns.ts";
import { invalid } from "../errors.ts";
import { asText, isJsonObject, type Json, type JsonObject, parseJson } from "../json.ts";

interface Argument {
  name: string;
  /** Empty if any type will do. */
  types: Json[];
  required: boolean;
}

export interface GivenValues {
  /** What the connector's body names, which always wins. */
  written: JsonObject;
  /** Left out if the body already sends it. */
  input?: Json;
  variables: JsonObject;
}

const QUESTION = /^(?:user_?)?(?:input|question|query|prompt|message|text|q)$/i;

/** A tool's arguments for one case. Throws `argument_missing`. */
export function bindArguments(tool: McpTool, { written, input, variables }: GivenValues): JsonObject {
  const all = argumentsOf(tool);
  const has = (name: string): boolean => all.some((each) => each.name === name);
  // A case's own fields are no columns: an argument called `id` or `expected_output` must not get them.
  const columns = Object.entries(variables).filter(
    ([name, value]) => !(name in caseSchema.shape) && value !== "" && value !== null,
  );
  const isSpread = isJsonObject(input) && Object.keys(input).length > 0 && Object.keys(input).every(has);
  const given: JsonObject = {
    ...Object.fromEntries(columns.filter(([name]) => has(name))),
    ...(isSpread && input),
    ...written,
  };
  if (input !== undefined && !isSpread) {
    const target = inputArgument(all.filter(({ name }) => !Object.hasOwn(given, name)));
    if (target) given[target.name] = input;
    else if (Object.keys(given).length === 0 && all.length > 0)
      throw unbound(tool, "the input could go to any of", all);
  }
  const missing = all.filter(({ name, required }) => required && !Object.hasOwn(given, name));
  if (missing.length > 0) throw unbound(tool, "no column or variable gives", missing);
  const typed = Object.entries(given).map(([name, value]) => [
    name,
    asType(
      value,
      all.find((each) => each.name === name),
    ),
  ]);
  return Object.fromEntries(typed);
}

/** Those that the tool requires beside the one that is likely its question. */
export function otherArguments(tool: McpTool): string[] {
  const all = argumentsOf(tool);
  const target = likelyInput(all);
  return all.filter((each) => each.required && each !== target).map(({ name }) => name);
}

function likelyInput(all: Argument[]): Argument | undefined {
  return inputArgument(all) ?? all.find(takesText);
}

/** A body that binds the input and names a column for each other argument that the tool requires. */
export function argumentsTemplate(tool: McpTool): string {
  const all = argumentsOf(tool);
  const target = likelyInput(all);
  const bound = all.filter((each) => each === target || each.required);
  const entries = bound.map((each) => [each.name, `{{${each === target ? "input" : each.name.replace(/\W/g, "_")}}}`]);
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

function argumentsOf({ input_schema }: McpTool): Argument[] {
  const { properties, required } = input_schema;
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, schema]) => ({
    name,
    types: typesOf(schema),
    required: Array.isArray(required) && required.includes(name),
  }));
}

function typesOf(schema: Json): Json[] {
  if (!isJsonObject(schema)) return [];
  const choices = [schema.anyOf ?? schema.oneOf ?? []].flat();
  return [schema.type ?? [], ...choices.map(typesOf)].flat();
}

function takesText({ types }: Argument): boolean {
  return types.length === 0 || types.includes("string");
}

function inputArgument(free: Argument[]): Argument | undefined {
  const texts = free.filter(takesText);
  const needed = (list: Argument[]): Argument[] => list.filter(({ required }) => required);
  const named = texts.filter(({ name }) => QUESTION.test(name));
  return [needed(texts), needed(named), named, texts, needed(free)].find(({ length }) => length === 1)?.[0];
}

/** A CSV's cells are all text, and a JSON file's postcode may be a number. */
function asType(value: Json, argument: Argument | undefined): Json {
  if (!argument || argument.types.length === 0) return value;
  if (typeof value === "string") return takesText(argument) ? value : (parseJson(value) ?? value);
  return argument.types.every((type) => type === "string" || type === "null") && value !== null ? asText(value) : value;
}

function unbound(tool: McpTool, problem: string, list: Argument[]): Error {
  const names = list.map(({ name }) => name);
  const fix = `Give the dataset columns of those names, or write the arguments as the body, such as {"${names[0]}": "{{input}}"}.`;
  return invalid("argument_missing", `For the tool ${tool.name}, ${problem} ${listNames(names)}. ${fix}`);
}
