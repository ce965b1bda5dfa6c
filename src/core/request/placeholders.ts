import { invalid } from "../errors.ts";
import { parsePath } from "../paths/parse.ts";

/** What `{{…}}` names. For those that read a reply, `name` is a path. */
export interface Placeholder {
  kind: "variable" | "secret" | "conversation" | "response" | "previous" | "login" | "open";
  name: string;
  /** As it was written, without the braces. */
  source: string;
}

export type Segment = string | Placeholder;

const BUILT_IN = String.raw`input|(?:secret|conversation)\.\w+|(?:response|previous|login|open)[.[][^{}\n]{0,2000}?`;
/** Other text in braces may be meant for the endpoint, so only our own names may have spaces around them. */
const PLACEHOLDER = new RegExp(String.raw`\{\{(?:(\w+)| ?(${BUILT_IN}) ?)\}\}`, "g");
const NEAR_MISS = /\{\{[\p{L}\p{N}_ .-]{1,100}\}\}/gu;

/** Splits a template into text and placeholders, which alternate; text comes first and last, even if empty. */
export function parseTemplate(template: string): Segment[] {
  const segments: Segment[] = [];
  let copied = 0;
  for (const match of template.matchAll(PLACEHOLDER)) {
    segments.push(template.slice(copied, match.index), placeholderOf(match[1] ?? match[2] ?? ""));
    copied = match.index + match[0].length;
  }
  return [...segments, template.slice(copied)];
}

export function isPlaceholder(segment: Segment | undefined): segment is Placeholder {
  return typeof segment === "object";
}

export function placeholdersIn(template: string): Placeholder[] {
  return parseTemplate(template).filter(isPlaceholder);
}

/** Text in double braces that is not a placeholder, and so is sent as it stands. */
export function nearMissesIn(template: string): string[] {
  return template.replace(PLACEHOLDER, " ").match(NEAR_MISS) ?? [];
}

/** In a list of steps, `{{open[0].id}}` reads the first one's reply alone. */
export function numberedStep(name: string): { index: number; path: string } | null {
  const [, index, path] = /^\[(\d+)\]\.?(.*)$/s.exec(name) ?? [];
  return index === undefined ? null : { index: Number(index), path: path || "$" };
}

function placeholderOf(source: string): Placeholder {
  const [, kind, name = ""] =
    /^(secret|conversation|response|previous|login|open)(?:\.|(?=\[))(.*)$/s.exec(source) ?? [];
  if (!kind) return { kind: "variable", name: source, source };
  if (kind === "conversation" && name !== "id" && name !== "messages") {
    throw invalid("invalid_placeholder", `{{${source}}} is unknown. Use conversation.id or conversation.messages.`);
  }
  if (kind === "response" || kind === "previous") parsePath(name);
  if (kind === "login" || kind === "open") parsePath(numberedStep(name)?.path ?? name);
  return { kind: kind as Placeholder["kind"], name, source };
}
