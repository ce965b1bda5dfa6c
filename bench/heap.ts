// The most memory that the Worker's isolate holds during a heavy job: heap.ts [--share SHARE] [JOB…]
import { EventEmitter, once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { jobsNamed, withJob } from "./heavy/jobs.ts";

const LIMIT_MB = 128;
const SAMPLE_MS = 100;
const JOBS = ["upload", "long-cases", "workbook", "replies", "wide-replies", "long-checks"];

interface HeapUsage {
  usedSize: number;
  /** ArrayBuffers, and strings that lie outside the heap. */
  backingStorageSize: number;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The inspector of the Worker, whose isolate holds every object too. */
async function inspect(port: number): Promise<{ megabytes(): Promise<number>; close(): void }> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/core:user:plumbline`);
  const messages = new EventEmitter();
  socket.on("message", (data) => {
    const message = JSON.parse(String(data));
    messages.emit(message.id ? "reply" : message.method, message);
  });
  await once(socket, "open");

  async function ask<Result>(method: string, params = {}): Promise<Result> {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const [{ result, error }] = await once(messages, "reply");
    if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result.exceptionDetails));
    return result;
  }

  const [[created]] = await Promise.all([once(messages, "Runtime.executionContextCreated"), ask("Runtime.enable")]);
  return {
    async megabytes() {
      // workerd never answers HeapProfiler.collectGarbage.
      await ask("Runtime.evaluate", { expression: "gc()", contextId: created.params.context.id });
      const usage = await ask<HeapUsage>("Runtime.getHeapUsage");
      return (usage.usedSize + usage.backingStorageSize) / 1e6;
    },
    close: () => socket.close(),
  };
}

// Samples fall between pieces of work. A piece that needs more than the limit by itself ends workerd, and the job fails.
process.env.MINIFLARE_WORKERD_V8_FLAGS = `--expose-gc --max-old-space-size=${Math.floor((LIMIT_MB * 1e6) / 2 ** 20)}`;

const { values, positionals } = parseArgs({
  options: { share: { type: "string", default: "1" } },
  allowPositionals: true,
});

console.log("| Job | Before it | Most | Samples | Met |\n|---|---|---|---|---|");
for (const job of jobsNamed(positionals.length > 0 ? positionals : JOBS)) {
  const inspectorPort = await freePort();
  const samples = await withJob(job, { share: Number(values.share), inspectorPort }, async (work) => {
    const isolate = await inspect(inspectorPort);
    const sizes = [await isolate.megabytes()];
    const isDone = work().then(() => true);
    do sizes.push(await isolate.megabytes());
    while (!(await Promise.race([isDone, sleep(SAMPLE_MS)])));
    isolate.close();
    return sizes;
  });
  const [before = 0, most] = [samples[0], Math.max(...samples)];
  console.log(
    `| ${job.name} | ${Math.round(before)} MB | ${Math.round(most)} MB | ${samples.length} | ${most < LIMIT_MB ? "yes" : "no"} |`,
  );
}
