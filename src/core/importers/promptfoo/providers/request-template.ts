import { type Json, type JsonObject, parseJson } from "../../../json.ts";
import type { Entry } from "../entry.ts";
import { isTemplate, mapTexts, render, type Scope } from "../template.ts";

const ENVIRONMENT = /\{\{\s*env(?:\.(\w+)|\[["'](\w+)["']\])\s*(?:\|\s*default\(\s*["']([^"'{}]*)["'][^)]*\)\s*)?\}\}/g;
const TAG = /\{\{(?:(?!\}\}).)*\}\}/gs;
const STRING_OR_TAG = /"(?:\{\{.*?\}\}|\\.|[^"\\])*"|\{\{.*?\}\}/gs;
const NAME = /^\{\{\s*(\w+)\s*\}\}$/;
/** Marks a tag that stood outside any string of a JSON body, and so writes JSON itself. */
const BARE = "\u0000";

/** A suite file reads `${NAME}` from the environment. `env` is the configuration's own, which comes first. */
export function withEnvironment(text: string, env: JsonObject): string {
  const escaped = (literal: string): string => literal.replace(/\$\{(?=[A-Za-z_])/g, "$$${");
  return escaped(text).replace(ENVIRONMENT, (_, dotted?: string, quoted?: string, fallback?: string) => {
    const name = dotted ?? quoted ?? "";
    if (Object.hasOwn(env, name) && !isTemplate(String(env[name]))) return escaped(String(env[name]));
    return `\${${name}${fallback === undefined ? "" : `:-${fallback}`}}`;
  });
}

/** Turns a request's Nunjucks into our placeholders. What a placeholder cannot say is worked out in a column. */
export class RequestTemplate {
  readonly #columns = new Map<string, { template: string; entry: Entry; form: "text" | "value" | "json" }>();
  readonly #env: JsonObject;
  readonly #columnOf: (variable: string) => string;

  constructor(env: JsonObject, columnOf: (variable: string) => string) {
    this.#env = env;
    this.#columnOf = columnOf;
  }

  text(written: string, entry: Entry, form: "text" | "value" | "json" = "text"): string {
    const text = withEnvironment(written, this.#env);
    if (!/\{[%#]/.test(text))
      return text.replace(TAG, (tag) => this.#placeholder(tag, entry, tag === text ? form : "text"));
    if (text !== written) throw entry.obstacle("A template with both logic and env is not imported.");
    return this.#placeholder(text, entry, form);
  }

  /** As the text of a JSON body. */
  json(body: Json, entry: Entry): string {
    const quoteTags = (token: string): string =>
      token.startsWith('"') ? token.replace(TAG, (tag) => tag.replace(/\\?"/g, "'")) : JSON.stringify(BARE + token);
    const value =
      typeof body === "string" ? (parseJson(body) ?? parseJson(body.replace(STRING_OR_TAG, quoteTags))) : body;
    if (value === undefined) throw entry.obstacle("The body is JSON only once it is filled. Write it as an object.");
    const filled = mapTexts(value, (text) => {
      if (text.startsWith(BARE)) return this.text(text.slice(1), entry, "json");
      return isTemplate(text) ? this.text(text, entry, "value") : structured(this.text(text, entry));
    });
    return JSON.stringify(filled, null, 2);
  }

  /** What each placeholder is for one case. */
  columns(scope: Scope): JsonObject {
    const cells = [...this.#columns].map(([column, { template, entry, form }]) => {
      const text = render(template, scope, entry);
      const value = form === "json" ? parseJson(text) : form === "value" ? structured(text) : text;
      if (value === undefined) throw entry.obstacle(`Filled in, ${template} is not JSON. Put it in quotes.`);
      return [column, value];
    });
    return Object.fromEntries(cells);
  }

  #placeholder(template: string, entry: Entry, given: "text" | "value" | "json"): string {
    const isDumped = given === "json" && /^\{\{\s*prompt\s*\|\s*dump\s*(?:\|\s*safe\s*)?\}\}$/.test(template);
    const [name, form] = isDumped ? ["prompt", "value" as const] : [NAME.exec(template)?.[1], given];
    if (name === "sessionId") return "{{conversation.id}}";
    let column = name === "prompt" ? "input" : name && this.#columnOf(name);
    if (!column || (this.#columns.get(column)?.form ?? form) !== form) column = `request_${this.#columns.size + 1}`;
    this.#columns.set(column, { template: name ? `{{${name}}}` : template, entry, form });
    return `{{${column}}}`;
  }
}

/** In a JSON body, promptfoo sends a text that is a list or an object as one. */
function structured(text: string): Json {
  return /^\s*[[{]/.test(text) ? (parseJson(text) ?? text) : text;
}
