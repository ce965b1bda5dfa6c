import { DurableObject } from "cloudflare:workers";
import type { Fault } from "../../../core/response/classify-status.ts";
import type { Env } from "../../../platform/env.ts";
import { type Asked, GrantCache } from "./grant.ts";

declare module "../../../platform/env.ts" {
  interface Env {
    GRANTS: DurableObjectNamespace<GrantsObject>;
  }
}

/**
 * One for each project. Callers on many machines sign in through it, so that only one of them does, and none ends
 * another's session. It keeps grants in memory only.
 */
export class GrantsObject extends DurableObject<Env> {
  readonly #grants = new GrantCache();
  readonly #asking = new Map<string, Promise<Asked<unknown, Fault>>>();

  /** `ask` runs in the caller, which has the secrets. */
  share(
    key: string,
    refused: string | undefined,
    ask: () => Promise<Asked<unknown, Fault>>,
  ): Asked<unknown, Fault> | Promise<Asked<unknown, Fault>> {
    const known = this.#asking.get(key) ?? this.#grants.usable(key, refused);
    if (known) return known;
    const asking = ask()
      .then((asked) => this.#grants.keep(key, asked))
      .finally(() => this.#asking.delete(key));
    this.#asking.set(key, asking);
    return asking;
  }
}
