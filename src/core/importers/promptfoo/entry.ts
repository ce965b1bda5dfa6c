import { isJsonObject, type Json } from "../../json.ts";
import { placeWithin } from "../../validation/error-place.ts";

/** Something that the user should know, and where it stands in their files. */
export interface ImportNote {
  /** `promptfooconfig.yaml:12: tests[0].assert[1]` */
  place: string;
  message: string;
}

/** Thrown for a part that has no counterpart here. Whoever catches it sees that no test passes for its absence. */
export class NotImported extends Error implements ImportNote {
  readonly place: string;

  constructor(place: string, message: string) {
    super(message);
    this.place = place;
  }
}

export type Notes = (note: ImportNote) => void;

/** The obstacle, in place of the result. */
export async function attempt<Result>(work: () => Result | Promise<Result>): Promise<Result | NotImported> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof NotImported) return error;
    throw error;
  }
}

interface Origin {
  /** From the configuration's folder. */
  path: string;
  root: Json;
  placeOf(steps: string[], path: string): string;
}

const MOST_REFERENCES = 20;

/** A value of a configuration that knows its place. It follows a `$ref` within its own file. */
export class Entry {
  readonly origin: Origin;
  readonly value: Json | undefined;
  readonly #steps: string[];
  readonly #path: string;

  constructor(origin: Origin, inside?: { value: Json | undefined; steps: string[]; path: string }) {
    this.origin = origin;
    this.value = (inside ? inside.value : origin.root) ?? undefined;
    this.#steps = inside?.steps ?? [];
    this.#path = inside?.path ?? "";
  }

  at(key: string | number): Entry {
    let entry = this.#child(String(key));
    for (let followed = 0; followed < MOST_REFERENCES; followed += 1) {
      const pointer = isJsonObject(entry.value) ? entry.value.$ref : undefined;
      if (typeof pointer !== "string" || !pointer.startsWith("#/")) break;
      const steps = pointer.slice(2).split("/");
      const target = steps.reduce((parent, step) => parent.#child(step), new Entry(this.origin));
      if (!target.isSet) break;
      entry = target;
    }
    return entry;
  }

  get isSet(): boolean {
    return this.value !== undefined;
  }

  get text(): string | undefined {
    return this.value === undefined || typeof this.value === "object" ? undefined : String(this.value);
  }

  get number(): number | undefined {
    if (this.value === undefined || typeof this.value === "number") return this.value;
    throw this.obstacle("This is not a number.");
  }

  get keys(): string[] {
    return isJsonObject(this.value) ? Object.keys(this.value) : [];
  }

  /** One value counts as a list of one. */
  get items(): Entry[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return this.isSet ? [this] : [];
  }

  note(message: string): ImportNote {
    return { place: this.origin.placeOf(this.#steps, this.#path), message };
  }

  obstacle(message: string): NotImported {
    return new NotImported(this.note(message).place, message);
  }

  #child(key: string): Entry {
    const { value: parent } = this;
    const value = typeof parent === "object" && Object.hasOwn(parent ?? {}, key) ? (parent as never)[key] : undefined;
    const path = placeWithin(this.#path, Array.isArray(parent) ? `[${key}]` : key);
    return new Entry(this.origin, { value, steps: [...this.#steps, key], path });
  }
}

/** Lists the keys that were not read. */
export function noteOtherKeys(entry: Entry, read: string[], notes: Notes): void {
  for (const key of entry.keys.filter((each) => !read.includes(each))) {
    notes(entry.at(key).note("This has no counterpart here, and is left out."));
  }
}
