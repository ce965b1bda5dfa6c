import type { Endpoint } from "../endpoint.ts";
import { readerOf } from "./record-routes.ts";
import { safeToRepeat } from "./repeats.ts";
import { refusingStale, withEtags } from "./stale-saves.ts";
import { type LoadUsage, withUsedBy } from "./used-by.ts";

const CLAIMING_HEADERS = ["if-match", "idempotency-key"];

/** Gives every record what its contract declares, with no code in its feature. */
export function withRecordRules(endpoints: Endpoint[], loadUsage: LoadUsage): Endpoint[] {
  const contracts = endpoints.map(({ contract }) => contract);
  return endpoints.map((endpoint) => {
    const readerContract = readerOf(endpoint.contract, contracts);
    const reader = endpoints.find(({ contract }) => contract === readerContract);
    const guarded = safeToRepeat(refusingStale(withEtags(endpoint), reader));
    return { ...endpoint, ...outlastingClient(withUsedBy(guarded, loadUsage)) };
  });
}

/** A Worker is stopped when its client hangs up, which would leave a change half made and its claim held. */
function outlastingClient({ contract, handle }: Endpoint): Endpoint {
  return {
    contract,
    handle(call) {
      const work = handle(call);
      if (CLAIMING_HEADERS.some((name) => call.request.headers.has(name))) call.waitUntil(work.catch(() => {}));
      return work;
    },
  };
}
