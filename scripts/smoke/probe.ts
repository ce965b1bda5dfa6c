import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const BEAT_MS = 20_000;
const LONGEST_MS = 600_000;

/** What the endpoint saw of one check. */
export interface Tally {
  calls: number;
  open: number;
  peak: number;
}

export interface Probe {
  port: number;
  /** Starts counting the calls to `/NAME`. Any other path is refused. */
  watch(name: string): Tally;
  close(): void;
}

/** An endpoint that answers "ok" after `?ms=`: in silence, or with `?drip` as a body that trickles in. */
export async function startProbe(port: number): Promise<Probe> {
  const tallies = new Map<string, Tally>();
  const server = createServer({ keepAliveTimeout: 120_000 }, async (request, response) => {
    const { pathname, searchParams } = new URL(`http://probe${request.url}`);
    const tally = tallies.get(pathname.split("/").at(-1) ?? "");
    request.resume();
    if (!tally) return void response.writeHead(404).end();
    tally.calls += 1;
    tally.open += 1;
    tally.peak = Math.max(tally.peak, tally.open);
    response.setHeader("content-type", "application/json");
    const drips = searchParams.has("drip");
    if (drips) response.write(" ");
    const beat = setInterval(() => drips && response.write(" "), BEAT_MS);
    await sleep(Math.min(Number(searchParams.get("ms")), LONGEST_MS));
    clearInterval(beat);
    tally.open -= 1;
    response.end('{"answer":"ok"}');
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    watch(name) {
      const tally = { calls: 0, open: 0, peak: 0 };
      tallies.set(name, tally);
      return tally;
    },
    close: () => server.close().closeAllConnections(),
  };
}
