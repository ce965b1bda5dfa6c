import { latencyBesidePlainClient } from "./latency.ts";
import { shareServer } from "./tenants.ts";
import { type Job, type Measured, measure, plumbline, type Tool } from "./tools.ts";

interface Line {
  work: string;
  ours: string;
  peer?: string;
  target: string;
  /** `null` where the target is a ratio to a peer that did not run. */
  met: boolean | null;
}

type Trial = (peer: Tool | null) => Promise<Line>;

const times = (ratio: number): string => `${ratio.toFixed(2)}×`;
const seconds = (measured: { seconds: number }): string => `${measured.seconds.toFixed(2)} s`;
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

function againstPeer(work: string, job: Job, speedUp: number, rounds = 1): Trial {
  async function median(tool: Tool): Promise<Measured> {
    const all: Measured[] = [];
    for (let round = 0; round < rounds; round += 1) all.push(await measure(tool, job));
    return all.sort((a, b) => a.seconds - b.seconds)[Math.floor(rounds / 2)] as Measured;
  }
  return async (peer) => {
    const ours = await median(plumbline);
    const theirs = peer && (await median(peer));
    const ratio = theirs && theirs.seconds / ours.seconds;
    return {
      work,
      ours: seconds(ours) + (ratio ? `, ${times(ratio)} as fast` : ""),
      peer: theirs ? seconds(theirs) : undefined,
      target: `${speedUp}× as fast`,
      met: ratio === null ? null : ratio >= speedUp,
    };
  };
}

function againstIdeal(work: string, job: Job, idealMs: number, atMost: number): Trial {
  const mostRefused = 0.15;
  const describe = ({ spanMs, refused, calls }: Measured): string =>
    `${times(spanMs / idealMs)} ideal${job.callsPerSecond ? `, ${percent(refused / calls)} refused` : ""}`;
  return async (peer) => {
    const ours = await measure(plumbline, job);
    return {
      work: `${work} (ideal ${idealMs / 1000} s)`,
      ours: describe(ours),
      peer: peer && !job.concurrency ? describe(await measure(peer, job)) : undefined,
      target: `${atMost}×${job.callsPerSecond ? `, ${mostRefused * 100}% refused` : ""}`,
      met: ours.spanMs / idealMs <= atMost && ours.refused / ours.calls <= mostRefused,
    };
  };
}

function againstPlainClient(work: string, job: Job): Trial {
  return async () => {
    const { ours, plain } = await latencyBesidePlainClient(job);
    return {
      work: `Reported latency at p95: ${work}`,
      ours: `${ours} ms, for a plain client's ${plain} ms`,
      target: "Within 10%, or 20 ms",
      met: ours <= Math.max(plain * 1.1, plain + 20),
    };
  };
}

const STREAMS: Job = { cases: 3_000, stream: { tokens: 600 } };

export const TRIALS: Record<string, Trial> = {
  instant: againstPeer("10,000 cases, instant endpoint, whole process, median of 3", { cases: 10_000 }, 12, 3),
  latency: againstIdeal("1,000 cases at 500 ms", { cases: 1_000, delayMs: () => 500 }, 10_000, 1.15),
  limited: againstIdeal(
    "600 cases at 100 ms, 50 a second",
    { cases: 600, delayMs: () => 100, callsPerSecond: 50 },
    12_000,
    1.5,
  ),
  startup: againstPeer("One case, whole process, median of 5", { cases: 1 }, 2, 5),

  streams: againstPeer("3,000 streams of 600 tokens, whole process", STREAMS, 5),

  async stored() {
    const kilobytes = (await measure(plumbline, STREAMS)).storeBytes / STREAMS.cases / 1000;
    return {
      work: "The store that they leave",
      ours: `${kilobytes.toFixed(1)} kB a result`,
      target: "20 kB",
      met: kilobytes <= 20,
    };
  },

  "stream-latency": againstPlainClient("streams of 2,000 events in 1 s", {
    cases: 300,
    stream: { tokens: 2_000, overMs: 1_000 },
  }),
  "check-latency": againstPlainClient("100 ms, concurrency 20, `uniqueItems` on 400 objects", {
    cases: 200,
    concurrency: 20,
    delayMs: () => 100,
    answer: JSON.stringify(Array.from({ length: 400 }, (_, id) => ({ name: "item", tags: ["a", "b"], id }))),
    evaluator: { id: "unique", type: "json_schema", config: { schema: { type: "array", uniqueItems: true } } },
  }),
  occasional: againstIdeal(
    "1,000 cases at 100 ms, concurrency 20, every 50th call refused",
    { cases: 1_000, concurrency: 20, delayMs: () => 100, refusal: (call) => (call % 50 === 49 ? 429 : null) },
    5_000,
    1.5,
  ),
  outage: againstIdeal(
    "3,000 cases at 100 ms, with 503 for 30 s and no case lost",
    {
      cases: 3_000,
      delayMs: () => 100,
      refusal: (_call, sinceMs) => (sinceMs > 1_000 && sinceMs < 31_000 ? 503 : null),
    },
    36_000,
    1.25,
  ),

  async scale() {
    const small = await measure(plumbline, { cases: 10_000 });
    const large = await measure(plumbline, { cases: 100_000 });
    const time = large.seconds / small.seconds;
    const memory = large.peakMegabytes / small.peakMegabytes;
    return {
      work: "100,000 cases, against 10,000",
      ours: `${seconds(large)}, ${times(time)}; ${Math.round(large.peakMegabytes)} MB, ${times(memory)}`,
      target: "12× the time, 1.5× the memory",
      met: time <= 12 && memory <= 1.5,
    };
  },

  wide: againstIdeal(
    "2,000 cases at 2 s, concurrency 500",
    { cases: 2_000, concurrency: 500, delayMs: () => 2_000 },
    8_000,
    1.4,
  ),

  async stragglers() {
    const { meanOpen } = await measure(plumbline, {
      cases: 3_000,
      delayMs: (call) => (call % 100 === 50 ? 10_000 : 200),
    });
    return {
      work: "3,000 cases at 200 ms, 1% at 10 s",
      ours: `${percent(meanOpen / 50)} of slots busy`,
      target: "85% busy",
      met: meanOpen / 50 >= 0.85,
    };
  },

  async tenants() {
    const alone = await shareServer(false);
    const beside = await shareServer(true);
    const ratio = beside.seconds / alone.seconds;
    return {
      work: "9 tenants (1,000 cases at 500 ms each) beside a hung one",
      ours: `${seconds(beside)}, ${times(ratio)} the time without it; reads ${Math.round(beside.readMsAt95)} ms at p95`,
      target: "1.1×; 250 ms",
      met: ratio <= 1.1 && beside.readMsAt95 < 250,
    };
  },
};
