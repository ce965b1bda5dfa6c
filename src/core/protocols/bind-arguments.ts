import { caseSchema } from "../contracts/case.ts";
import type { McpTool } from "../contracts/discovery.ts";
import { listNames } from "../datasets/columns/columns.ts";
import { invalid } from "../errors.ts";
import { asText, isJsonObject, type Json, type JsonObject, parseJson } from "../json.ts";

import { type Argument, argumentsOf, inputArgument, takesText, unwrapped } from "./tool-arguments.ts";

const SPREADSHEET_FLAG = /^(?:true|false)$/i;

export interface GivenValues {
  /** What the connector's body names, which always wins. */
  written: JsonObject;
  /** Left out if the body already sends it. */
  input?: Json;
  variables: JsonObject;
}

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
  const wrapper = Object.keys(given).length === 0 && unwrapped(tool);
  if (wrapper) return { [wrapper.name]: bindArguments(wrapper.inner, { written, input, variables }) };
  if (input !== undefined && !isSpread) {
    const target = inputArgument(all.filter(({ name }) => !Object.hasOwn(given, name)));
    const texts = all.filter((each) => takesText(each) && !each.isChoice);
    if (target) given[target.name] = input;
    else if (Object.keys(given).length === 0 && all.length > 0)
      throw unbound(tool, "the input could go to any of", all);
    // With only a number or a flag given, every case would ask the same.
    else if (texts.length > 0 && !texts.some(({ name }) => Object.hasOwn(given, name)))
      throw unbound(tool, "the input could go to any of", texts);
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

/** A CSV's cells are all text, and a JSON file's postcode may be a number. */
function asType(value: Json, argument: Argument | undefined): Json {
  if (!argument || argument.types.length === 0) return value;
  if (typeof value === "string")
    return takesText(argument)
      ? value
      : (parseJson(value.replace(SPREADSHEET_FLAG, (flag) => flag.toLowerCase())) ?? value);
  return argument.types.every((type) => type === "string" || type === "null") && value !== null ? asText(value) : value;
}

function unbound(tool: McpTool, problem: string, list: Argument[]): Error {
  const names = list.map(({ name }) => name);
  const fix = `Give the dataset columns of those names, or write the arguments as the body, such as {"${names[0]}": "{{input}}"}.`;
  return invalid("argument_missing", `For the tool ${tool.name}, ${problem} ${listNames(names)}. ${fix}`);
}
