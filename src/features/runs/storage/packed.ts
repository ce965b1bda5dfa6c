import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Env } from "../../../platform/env.ts";
import { quietMoment } from "../../../platform/quiet-moment.ts";
import { projectPrefix, type Scope } from "../../../platform/scope.ts";
import type { Packed } from "../model/records.ts";

interface Pointer {
  $r2: string;
  length: number;
}

const LONGEST_INLINE = 100_000;
const LONGEST_POINTER = 100;
const SHORTEST_DEFLATED = 2_000;
/** About how much is encoded and written to R2 in a millisecond. */
const CHARACTERS_A_MILLISECOND = 200_000;
/** Followed by the length of the JSON, a space, and base64. */
const DEFLATED = "deflated ";

export function runPrefix(scope: Scope, runId: string): string {
  return `${projectPrefix(scope)}runs/${runId}/`;
}

/** `deflate` is for what SQL and searches never read. A stream's events are much alike, and shrink to a twentieth. */
export async function pack<Value extends object>(
  env: Env,
  prefix: string,
  value: Value,
  { deflate = false } = {},
): Promise<Packed<Value>> {
  const json = JSON.stringify(value);
  if (deflate && json.length >= SHORTEST_DEFLATED) {
    const deflated = `${DEFLATED}${json.length} ${deflateRawSync(json, { level: 2 }).toString("base64")}`;
    if (deflated.length <= Math.min(json.length, LONGEST_INLINE)) return deflated;
  }
  if (json.length <= LONGEST_INLINE) return json;
  const pointer: Pointer = { $r2: crypto.randomUUID(), length: json.length };
  await quietMoment(() => json.length / CHARACTERS_A_MILLISECOND);
  await env.FILES.put(prefix + pointer.$r2, json);
  return JSON.stringify(pointer);
}

export async function unpack<Value>(env: Env, prefix: string, packed: Packed<Value>): Promise<Value> {
  if (packed.startsWith(DEFLATED)) {
    return JSON.parse(inflateRawSync(Buffer.from(packed.slice(packed.lastIndexOf(" ") + 1), "base64")).toString());
  }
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

/** For records that others have replaced. One that stays behind goes when its run is deleted. */
export async function discardPacked(env: Env, prefix: string, records: string[]): Promise<void> {
  await env.FILES.delete(records.flatMap((packed) => pointerOf(packed) ?? []).map(({ $r2 }) => prefix + $r2));
}

/** Where a record is in R2, unless it is inline. */
export function keyInR2(prefix: string, packed: string): string | null {
  const pointer = pointerOf(packed);
  return pointer && prefix + pointer.$r2;
}

export function lengthInR2(packed: string | null | undefined): number {
  return packed ? (pointerOf(packed)?.length ?? 0) : 0;
}

export function unpackedLength(packed: string | null): number {
  if (packed?.startsWith(DEFLATED)) return Number.parseInt(packed.slice(DEFLATED.length), 10);
  return lengthInR2(packed) || (packed?.length ?? 0);
}

/** SQL for about the same, which reads no long text to measure it. */
export function unpackedLengthOf(column: string): string {
  const bytes = `coalesce(octet_length(${column}), 0)`;
  return `iif(${bytes} BETWEEN 1 AND ${LONGEST_POINTER}, coalesce(${column} ->> 'length', ${bytes}), ${bytes})`;
}

/** SQL for a record if it may be a pointer, which reads no long text either. */
export function possiblePointerOf(column: string): string {
  return `iif(octet_length(${column}) <= ${LONGEST_POINTER}, ${column}, NULL)`;
}

function pointerOf(packed: string): Pointer | null {
  return packed.startsWith('{"$r2":') ? JSON.parse(packed) : null;
}
