import type { Fault } from "../../../core/response/classify-status.ts";

/** What signing in gave, which many calls share. */
export interface Grant<Value> {
  kind: "granted";
  id: string;
  value: Value;
  renewAt: number;
}

export type Asked<Value, Failed extends Fault> = Grant<Value> | Failed;

const DEFAULT_LIFETIME_SECONDS = 3600;
const RENEW_EARLY_MS = 30_000;
const MAX_GRANTS = 1000;

/** `expiresIn` is what the reply said, if anything. */
export function grantOf<Value>(value: Value, issuedAt: number, expiresIn: unknown): Grant<Value> {
  const lifetimeMs = (Number(expiresIn) > 0 ? Number(expiresIn) : DEFAULT_LIFETIME_SECONDS) * 1000;
  const renewAt = issuedAt + lifetimeMs - Math.min(RENEW_EARLY_MS, lifetimeMs / 4);
  return { kind: "granted", id: crypto.randomUUID(), value, renewAt };
}

export class GrantCache {
  readonly #grants = new Map<string, Grant<unknown>>();

  usable(key: string, refused: string | undefined): Grant<unknown> | undefined {
    const grant = this.#grants.get(key);
    return grant && grant.id !== refused && grant.renewAt > Date.now() ? grant : undefined;
  }

  keep<Value extends Asked<unknown, Fault>>(key: string, asked: Value): Value {
    this.#grants.delete(key);
    if (this.#grants.size >= MAX_GRANTS) this.#grants.delete(this.#grants.keys().next().value as string);
    if (asked.kind === "granted") this.#grants.set(key, asked);
    return asked;
  }
}
