import type { JsonObject } from "../json.ts";

/**
 * A span as it was sent, which is also how it is stored. Its attributes are read anew each time it is opened, so that
 * a convention learnt later applies to old traces too. Times are milliseconds since 1970, with a fraction.
 */
export interface RawSpan {
  trace: string;
  id: string;
  parent: string | null;
  name: string;
  start: number;
  end: number;
  error: string | null;
  attributes: JsonObject;
  events: { name: string; time: number; attributes: JsonObject }[];
  resource: JsonObject;
  /** By the project's prices when it arrived. */
  cost?: number;
}

/** The spans of a request that were not stored, counted by the reason. */
export class Rejections {
  readonly #counts = new Map<string, number>();

  add(reason: string, spans = 1): void {
    this.#counts.set(reason, (this.#counts.get(reason) ?? 0) + spans);
  }

  get count(): number {
    return [...this.#counts.values()].reduce((sum, count) => sum + count, 0);
  }

  get message(): string {
    return [...this.#counts].map(([reason, count]) => `${count} rejected: ${reason}`).join(" ");
  }
}
