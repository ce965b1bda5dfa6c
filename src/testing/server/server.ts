import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Client, createClient } from "../../client/client.ts";
import type { Role } from "../../core/contracts/common.ts";
import { type Host, startHost } from "../../host/host.ts";
import { LOOPBACK_RANGES } from "../../host/network.ts";
import { lockStore } from "../../host/store-lock.ts";

export interface TestServerOptions {
  /** The Worker's text variables. */
  bindings?: Record<string, string>;
  /** Loopback by default. */
  allowNetwork?: string[];
  /** By default a temporary folder, which `stop` removes. */
  dataDir?: string;
  openSignup?: boolean;
  trustProxy?: boolean;
  workerFile?: string;
  inspectorPort?: number;
}

export interface Tenant {
  api: Client;
  project: string;
}

export interface TestProject extends Tenant {
  organization: string;
  apiKey: string;
}

export interface TestServer {
  url: string;
  dataDir: string;
  operatorToken: string;
  /** Everything that the Worker has logged. `PLUMBLINE_DEBUG=1` also prints it. */
  logs(): string;
  /** A project in a new organization, with a key of this role (by default, the highest). */
  newProject(role?: Role): Promise<TestProject>;
  /** Kills workerd with SIGKILL and starts it on the same store and port, with any changed options. */
  restart(changes?: Omit<TestServerOptions, "dataDir">, whileDown?: () => unknown): Promise<void>;
  stop(): Promise<void>;
}

/** The built Worker in real workerd, hosted as `plumbline serve` hosts it. */
export async function startTestServer(options: TestServerOptions = {}): Promise<TestServer> {
  const dataDir = options.dataDir ?? mkdtempSync(join(tmpdir(), "plumbline-test-"));
  const lines: string[] = [];

  function start(port: number, settings: TestServerOptions): Promise<Host> {
    return startHost(lockStore(dataDir), {
      port,
      allowNetwork: settings.allowNetwork ?? LOOPBACK_RANGES,
      trustProxy: settings.trustProxy,
      workerFile: settings.workerFile,
      inspectorPort: settings.inspectorPort,
      variables: {
        ...(settings.openSignup && { OPEN_SIGNUP: "true" }),
        ...settings.bindings,
      },
      onLog(line) {
        lines.push(line);
        if (process.env.PLUMBLINE_DEBUG) console.error(line);
      },
    });
  }

  let host = await start(0, options);
  const { url } = host;
  return {
    url,
    dataDir,
    get operatorToken() {
      return host.operatorToken;
    },
    logs: () => lines.join("\n"),
    newProject: (role) => newProject(host, role),
    async restart(changes, whileDown) {
      await host.stop();
      await whileDown?.();
      host = await start(Number(new URL(url).port), { ...options, ...changes });
    },
    async stop() {
      await host.stop();
      if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

async function newProject({ url, operatorToken }: Host, role?: Role): Promise<TestProject> {
  const operator = createClient({ baseUrl: url, apiKey: operatorToken });
  const body = { organization: `Team ${randomUUID()}`, project: "Tests", role };
  const { key, project_id, organization_id } = await operator.post("/operator/workspaces", { body });
  const api = createClient({ baseUrl: url, apiKey: key });
  return { api, project: project_id, organization: organization_id, apiKey: key };
}
