import type { McpTool } from "../contracts/discovery.ts";
import { isJsonObject, type Json } from "../json.ts";

export interface Argument {
  name: string;
  /** Empty if any type will do. */
  types: Json[];
  required: boolean;
  /** It takes one of a few values, and so no question. */
  isChoice: boolean;
}

const QUESTION = /^(?:user_?)?(?:input|question|query|prompt|message|text|q)$/i;

/** Those that the tool requires beside the one that is likely its question. */
export function otherArguments(tool: McpTool): string[] {
  const all = argumentsOf(unwrapped(tool)?.inner ?? tool);
  const target = likelyInput(all);
  return all.filter((each) => each.required && each !== target).map(({ name }) => name);
}

function likelyInput(all: Argument[]): Argument | undefined {
  return inputArgument(all) ?? all.find(takesText);
}

/** A body that binds the input and names a column for each other argument that the tool requires. */
export function argumentsTemplate(tool: McpTool): string {
  const wrapper = unwrapped(tool);
  const all = argumentsOf(wrapper?.inner ?? tool);
  const target = likelyInput(all);
  const bound = all.filter((each) => each === target || each.required);
  const entries = bound.map((each) => [each.name, `{{${each === target ? "input" : each.name.replace(/\W/g, "_")}}}`]);
  const fields = Object.fromEntries(entries);
  return JSON.stringify(wrapper ? { [wrapper.name]: fields } : fields, null, 2);
}

export function argumentsOf({ input_schema }: McpTool): Argument[] {
  const { properties, required } = input_schema;
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, schema]) => ({
    name,
    types: typesOf(schema),
    required: Array.isArray(required) && required.includes(name),
    isChoice: isJsonObject(schema) && schema.enum !== undefined,
  }));
}

/** A tool whose one argument is an object, as Python's are that take a model, seen as a tool of that object's fields. */
export function unwrapped(tool: McpTool): { name: string; inner: McpTool } | null {
  const { properties, $defs } = tool.input_schema;
  const [only, ...others] = Object.entries(isJsonObject(properties) ? properties : {});
  if (!only || others.length > 0 || !isJsonObject(only[1])) return null;
  const [name, written] = only;
  const schema = isJsonObject($defs) && written.$ref ? $defs[String(written.$ref).replace("#/$defs/", "")] : written;
  return isJsonObject(schema) && schema.properties ? { name, inner: { ...tool, input_schema: schema } } : null;
}

function typesOf(schema: Json): Json[] {
  if (!isJsonObject(schema)) return [];
  const choices = [schema.anyOf ?? schema.oneOf ?? []].flat();
  return [schema.type ?? [], ...choices.map(typesOf)].flat();
}

export function takesText({ types }: Argument): boolean {
  return types.length === 0 || types.includes("string");
}

export function inputArgument(free: Argument[]): Argument | undefined {
  const texts = free.filter(takesText);
  const needed = (list: Argument[]): Argument[] => list.filter(({ required }) => required);
  const named = texts.filter(({ name }) => QUESTION.test(name));
  const open = texts.filter(({ isChoice }) => !isChoice);
  return [needed(open), needed(named), named, open, needed(free), texts].find(({ length }) => length === 1)?.[0];
}
