import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTestServer, type TestServer, type TestServerOptions } from "../server/server.ts";
import { USAGE_PATH, type Usage } from "./usage.ts";

export interface StrictServer extends TestServer {
  usage(): Promise<Usage>;
}

/** A test server that enforces Cloudflare's limits, and counts what Cloudflare would bill for. */
export async function startStrictServer(options: TestServerOptions = {}): Promise<StrictServer> {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-strict-"));
  const workerFile = join(folder, "worker.js");
  execFileSync(process.execPath, ["scripts/build-worker.ts", "src/testing/strict/worker/entry.ts", workerFile]);
  const server = await startTestServer({ ...options, workerFile });
  return {
    ...server,
    usage: async () => (await fetch(server.url + USAGE_PATH)).json(),
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
