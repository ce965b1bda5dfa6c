import type { TokenUsage } from "../../contracts/answer.ts";
import type { SpanReading } from "../../contracts/trace.ts";
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import type { RawSpan } from "../span.ts";

/** What one convention finds in a span. It leaves out what it does not find. */
export type Convention = (span: RawSpan) => Partial<SpanReading>;

const DEEPEST_KEY = 12;

/** The first of these attributes that holds a name or an id. */
export function labelAt(attributes: JsonObject, ...keys: string[]): string | undefined {
  for (const key of keys) {
    const value = attributes[key];
    if (typeof value === "number" || (typeof value === "string" && value !== "")) return String(value);
  }
  return undefined;
}

/** The first of these attributes that holds a count or an amount. */
export function amountAt(attributes: JsonObject, ...keys: string[]): number | undefined {
  for (const key of keys) {
    const amount = Number(labelAt(attributes, key));
    if (amount >= 0 && amount <= Number.MAX_SAFE_INTEGER) return amount;
  }
  return undefined;
}

export function usageOf(input?: number, output?: number, total?: number): TokenUsage | undefined {
  if ((input ?? output ?? total) === undefined) return undefined;
  const total_tokens = Math.max(total ?? 0, (input ?? 0) + (output ?? 0));
  return { input_tokens: input ?? null, output_tokens: output ?? null, total_tokens };
}

/** Few SDKs allow structured attributes, so objects and lists mostly come as JSON text. */
export function structured(value: Json | undefined): Json | undefined {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  const parsed = parseJson(value);
  return parsed !== undefined && isShallow(parsed, LIMITS.attributeNesting * 2) ? parsed : value;
}

/** For an attribute that is always serialized, even when it holds a text. */
export function deserialized(value: Json | undefined): Json | undefined {
  return typeof value === "string" && value.startsWith('"') ? (parseJson(value) ?? value) : structured(value);
}

function isShallow(value: Json, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => isShallow(item, levels - 1));
}

/** The list that keys such as `prefix.0.role` and `prefix.1.tool_calls.0.name` spell out. */
export function flattenedList(attributes: JsonObject, prefix: string): Json[] | undefined {
  const start = `${prefix}.`;
  let root: Branch | undefined;
  for (const key in attributes) {
    if (!key.startsWith(start)) continue;
    const steps = key.slice(start.length).split(".", DEEPEST_KEY);
    if (!isIndex(steps[0] ?? "")) continue;
    root ??= new Map();
    const last = steps.pop() as string;
    steps.reduce(branchAt, root).set(last, attributes[key] ?? null);
  }
  return root && (unflatten(root) as Json[]);
}

type Branch = Map<string, Branch | Json>;

function branchAt(parent: Branch, step: string): Branch {
  if (!(parent.get(step) instanceof Map)) parent.set(step, new Map());
  return parent.get(step) as Branch;
}

function unflatten(node: Branch | Json): Json {
  if (!(node instanceof Map)) return node;
  const entries = [...node].map(([key, child]): [string, Json] => [key, unflatten(child)]);
  if (!entries.every(([key]) => isIndex(key))) return Object.fromEntries(entries);
  return entries.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value);
}

function isIndex(step: string): boolean {
  return /^\d{1,9}$/.test(step);
}

export function objectOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}
