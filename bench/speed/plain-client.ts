// Only reads replies, and prints each one's latency: plain-client.ts URL CALLS CONCURRENCY
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";

const [url = "", calls, concurrency] = process.argv.slice(2);
const latencies: number[] = [];
let left = Number(calls);

async function keepCalling(): Promise<void> {
  while (left-- > 0) {
    const began = performance.now();
    const [reply] = await once(request(url, { method: "POST" }).end('{"input":"question"}'), "response");
    await once((reply as IncomingMessage).resume(), "end");
    latencies.push(performance.now() - began);
  }
}

await Promise.all(Array.from({ length: Number(concurrency) }, keepCalling));
console.log(JSON.stringify(latencies));
