import type { FrozenBaseline } from "../../contracts/verdict.ts";

/** Its run, unless the baseline has come to differ from that. */
export function baseToCompare({ id, run_id, updated }: FrozenBaseline): string {
  return updated ? id : (run_id ?? id);
}
