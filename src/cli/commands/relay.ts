import { invalid } from "../../core/errors.ts";
import { withSession } from "../connection/session.ts";
import type { GlobalOptions } from "../options.ts";
import { startRelay } from "../relay/start-relay.ts";
import { onShutdown } from "../shutdown.ts";
import { print } from "../terminal.ts";

interface RelayOptions extends GlobalOptions {
  name: string;
  allow: string[];
}

export async function relay({ name, allow, ...options }: RelayOptions): Promise<void> {
  if (!options.url) throw invalid("url_missing", "Give the server that this relay works for with --url.");
  await withSession(options, {}, async (session) => {
    const running = await startRelay(session, { name, allow });
    // Being told to stop is how a relay's work ends.
    onShutdown(async () => 0);
    print(`The relay "${name}" is connected to ${options.url}. It calls only ${allow.join(", ")}.`);
    await running.ended;
  });
}
