import type { Run } from "../../core/contracts/run.ts";
import { invalid } from "../../core/errors.ts";
import type { Session } from "../connection/session.ts";
import type { GlobalOptions } from "../options.ts";

export interface RelayOption extends GlobalOptions {
  relay?: boolean;
}

/** Loaded only for `--relay`. */
export function loadRelay({ url }: GlobalOptions): Promise<typeof import("./run-relay.ts")> {
  if (url) return import("./run-relay.ts");
  throw invalid("url_missing", "--relay goes with --url. Without a server, this machine makes the calls anyway.");
}

/** With `--relay`, serves the relay that a run was started with while `work` makes more of its calls. */
export async function relayingFor<Value>(
  session: Session,
  run: Run,
  options: RelayOption,
  work: () => Promise<Value>,
): Promise<Value> {
  if (!options.relay) return work();
  const { relayOfRun, whileRelaying } = await loadRelay(options);
  return whileRelaying(session, relayOfRun(run), work);
}
