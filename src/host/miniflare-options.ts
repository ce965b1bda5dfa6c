import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { rootCertificates } from "node:tls";
import type { kUnsafeEphemeralUniqueKey, MiniflareOptions } from "miniflare";
import { parse } from "smol-toml";
import { type Disk, diskBinding } from "./disk.ts";
import { STATE_FOLDER } from "./migrate.ts";
import { LINK_LOCAL_RANGES } from "./network.ts";
import { PACKAGE_FILES } from "./package-files.ts";
import { resolver } from "./resolver.ts";

type WorkerOptions = MiniflareOptions["workers"][number];
type Bindings = NonNullable<WorkerOptions["config"]["env"]>;

/** The part of wrangler.toml that matters on one machine. Reading it keeps both kinds of hosting in step. */
interface WranglerConfig {
  compatibility_date: string;
  compatibility_flags: string[];
  assets: { binding: string; not_found_handling: "single-page-application"; run_worker_first: boolean };
  d1_databases: { binding: string }[];
  r2_buckets: { binding: string }[];
  queues: {
    producers: { binding: string; queue: string }[];
    consumers: { queue: string; max_batch_size: number; max_batch_timeout: number; max_retries: number }[];
  };
  durable_objects: { bindings: { name: string; class_name: string }[] };
  exports: Record<string, { type: "durable-object"; storage: "sqlite" }>;
}

export interface RuntimeSettings {
  dataDir: string;
  variables: Record<string, string>;
  allowNetwork: string[];
  /** Serving the web app takes four more Workers, which a command can start without. */
  webApp: boolean;
  disk: Disk;
  workerFile?: string;
  inspectorPort?: number;
  onLog(line: string): void;
}

/** Stored objects are filed under this name, so it must not follow a rename in wrangler.toml. */
const WORKER_NAME = "plumbline";
const FORWARDER_NAME = "outbound";
const FORWARDER_SCRIPT = "export default { fetch: (request, env) => env.NETWORK.fetch(request) };";

/** Otherwise each Caller of each run would get a database, and keep three files open. */
const STORES_NOTHING = {
  type: "durable-object",
  storage: "sqlite",
  unsafeUniqueKey: Symbol.for("miniflare.kUnsafeEphemeralUniqueKey") as typeof kUnsafeEphemeralUniqueKey,
} as const;

export function miniflareOptions(settings: RuntimeSettings): MiniflareOptions {
  const wrangler = parse(readFileSync(PACKAGE_FILES.wranglerConfig, "utf8")) as unknown as WranglerConfig;
  const network = filteredNetwork(settings.allowNetwork);
  const forwarder = {
    name: FORWARDER_NAME,
    compatibilityDate: "2025-01-01",
    manifest: manifestOf(FORWARDER_SCRIPT),
    env: network,
  };
  return {
    host: "127.0.0.1",
    port: 0,
    inspectorPort: settings.inspectorPort,
    cf: false,
    logRequests: false,
    // The registry would open workerd's debug port, which reaches every binding.
    enableDevRegistry: false,
    telemetry: { enabled: false },
    resourcePersistencePath: resolve(settings.dataDir, STATE_FOLDER),
    handleStructuredLogs: ({ message }) => settings.onLog(message),
    workers: [applicationWorker(wrangler, settings, network), { config: forwarder, dev: { cacheAPI: false } }],
  };
}

function applicationWorker(wrangler: WranglerConfig, settings: RuntimeSettings, network: Bindings): WorkerOptions {
  const env: Bindings = {
    ...network,
    ...storageBindings(wrangler),
    RESOLVER: resolver,
    DISK: diskBinding(settings.disk),
  };
  for (const [name, value] of Object.entries(settings.variables)) env[name] = { type: "text", value };
  env[wrangler.assets.binding] = settings.webApp ? { type: "assets" } : { type: "network", allow: [] };
  const assets = {
    directory: PACKAGE_FILES.web,
    hasUserWorker: true,
    notFoundHandling: wrangler.assets.not_found_handling,
    runWorkerFirst: wrangler.assets.run_worker_first,
  };
  return {
    config: {
      name: WORKER_NAME,
      compatibilityDate: wrangler.compatibility_date,
      compatibilityFlags: wrangler.compatibility_flags,
      manifest: manifestOf(readFileSync(settings.workerFile ?? PACKAGE_FILES.worker, "utf8")),
      env,
      exports: { ...wrangler.exports, CallerObject: STORES_NOTHING },
      triggers: wrangler.queues.consumers.map((consumer) => ({
        type: "queue",
        name: consumer.queue,
        maxBatchSize: consumer.max_batch_size,
        maxBatchTimeout: consumer.max_batch_timeout,
        maxRetries: consumer.max_retries,
      })),
      ...(settings.webApp && { assets }),
    },
    // Miniflare's own way out allows every private address, so the global `fetch` gets the filter too.
    dev: { cacheAPI: false, stripCfConnectingIp: false, outboundService: { type: "worker", worker: FORWARDER_NAME } },
  };
}

function storageBindings({ d1_databases, r2_buckets, queues, durable_objects }: WranglerConfig): Bindings {
  const env: Bindings = {};
  for (const { binding } of d1_databases) env[binding] = { type: "d1", id: binding };
  for (const { binding } of r2_buckets) env[binding] = { type: "r2", name: binding.toLowerCase() };
  for (const { binding, queue } of queues.producers) env[binding] = { type: "queue", name: queue };
  for (const { name, class_name } of durable_objects.bindings) {
    env[name] = { type: "durable-object", worker: WORKER_NAME, exportName: class_name };
  }
  return env;
}

/** workerd checks every address against these ranges after DNS, at the moment it connects. */
function filteredNetwork(allowed: string[]): Bindings {
  const tlsOptions = { trustBrowserCas: true, trustedCertificates: extraCertificates() };
  return { NETWORK: { type: "network", allow: ["public", ...allowed], deny: LINK_LOCAL_RANGES, tlsOptions } };
}

/** workerd reads the system's certificates by itself, except on Windows. */
function extraCertificates(): string[] {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  const own = file
    ? readFileSync(file, "utf8").match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)
    : [];
  return [...(process.platform === "win32" ? rootCertificates : []), ...(own ?? [])];
}

function manifestOf(contents: string): NonNullable<WorkerOptions["config"]["manifest"]> {
  return {
    mainModule: "worker.js",
    modulesRoot: PACKAGE_FILES.root,
    modules: { "worker.js": { type: "esm", contents } },
  };
}
