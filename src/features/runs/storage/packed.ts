import type { Env } from "../../../platform/env.ts";
import { projectPrefix, type Scope } from "../../../platform/scope.ts";

/** One of our own records as JSON or, if that is too large for a row, a pointer to it in R2. */
export type Packed<Value> = string & { readonly packs?: Value };

interface Pointer {
  $r2: string;
  length: number;
}

const LONGEST_INLINE = 100_000;
const LONGEST_POINTER = 100;

export function runPrefix(scope: Scope, runId: string): string {
  return `${projectPrefix(scope)}runs/${runId}/`;
}

export async function pack<Value extends object>(env: Env, prefix: string, value: Value): Promise<Packed<Value>> {
  const json = JSON.stringify(value);
  if (json.length <= LONGEST_INLINE) return json;
  const pointer: Pointer = { $r2: crypto.randomUUID(), length: json.length };
  await env.FILES.put(prefix + pointer.$r2, json);
  return JSON.stringify(pointer);
}

export async function unpack<Value>(env: Env, prefix: string, packed: Packed<Value>): Promise<Value> {
  const pointer = pointerOf(packed);
  if (!pointer) return JSON.parse(packed);
  const object = await env.FILES.get(prefix + pointer.$r2);
  if (!object) throw new Error("A stored body is missing from R2.");
  return object.json();
}

/** Makes a record of another run this run's own, so that either run can be deleted. */
export async function copyPacked(env: Env, from: string, to: string, packed: string): Promise<void> {
  const pointer = pointerOf(packed);
  const object = pointer && (await env.FILES.get(from + pointer.$r2));
  if (object) await env.FILES.put(to + pointer.$r2, object.body);
}

export function lengthInR2(packed: string | null | undefined): number {
  return packed ? (pointerOf(packed)?.length ?? 0) : 0;
}

export function unpackedLength(packed: string | null): number {
  return lengthInR2(packed) || (packed?.length ?? 0);
}

/** SQL for about the same, which reads no long text to measure it. */
export function unpackedLengthOf(column: string): string {
  const bytes = `coalesce(octet_length(${column}), 0)`;
  return `iif(${bytes} BETWEEN 1 AND ${LONGEST_POINTER}, coalesce(${column} ->> 'length', ${bytes}), ${bytes})`;
}

function pointerOf(packed: string): Pointer | null {
  return packed.startsWith('{"$r2":') ? JSON.parse(packed) : null;
}
