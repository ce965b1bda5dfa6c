import type { Difference } from "../../contracts/comparison.ts";
import { asText, isJsonObject, type Json } from "../../json.ts";
import { shortened } from "../../text.ts";

/** What a run was made of, under the kind of difference that each part would be. A part left out is unknown. */
export type ComparedSettings = Partial<Record<Difference["kind"], object>>;

const VALUE_LENGTH = 2_000;
const MAX_DIFFERENCES = 200;

export function differencesBetween(base: ComparedSettings, candidate: ComparedSettings): Difference[] {
  const kinds = (Object.keys(base) as Difference["kind"][]).filter((kind) => candidate[kind]);
  const found = kinds.flatMap((kind) => [...within(kind, "", base[kind] as Json, candidate[kind] as Json)]);
  return found.slice(0, MAX_DIFFERENCES);
}

/** Goes down to the innermost value that differs. Something that is absent on one side is one difference. */
function* within(kind: Difference["kind"], name: string, base: Json, candidate: Json): Generator<Difference> {
  if (isJsonObject(base) && isJsonObject(candidate)) {
    const before = new Map(Object.entries(base));
    const after = new Map(Object.entries(candidate));
    for (const key of new Set([...before.keys(), ...after.keys()])) {
      yield* within(kind, name ? `${name}.${key}` : key, before.get(key) ?? null, after.get(key) ?? null);
    }
  } else if (JSON.stringify(base) !== JSON.stringify(candidate)) {
    yield { kind, name, base: shown(base), candidate: shown(candidate) };
  }
}

function shown(value: Json): string | null {
  return value === null ? null : shortened(asText(value), VALUE_LENGTH);
}
