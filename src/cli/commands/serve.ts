import { ApiError, type Client } from "../../client/client.ts";
import { type Host, startHost } from "../../host/host.ts";
import { LOOPBACK_RANGES, parseRange } from "../../host/network.ts";
import { lockStore } from "../../host/store-lock.ts";
import { patientClient } from "../connection/patient-client.ts";
import { standingServer } from "../connection/server.ts";
import { EXIT } from "../exit.ts";
import type { GlobalOptions } from "../options.ts";
import { onShutdown } from "../shutdown.ts";
import { note, paint, print } from "../terminal.ts";

const GRACE_MS = 5_000;

/** The Worker's variables that `PLUMBLINE_` and the same name set. */
const SETTINGS = [
  "OIDC_PROVIDERS",
  "MAIL_URL",
  "MAIL_TOKEN",
  "MAIL_FROM",
  "DEFAULT_QUOTAS",
  "LOG_READS",
  "LOG_ERROR_MESSAGES",
];

interface ServeOptions extends GlobalOptions {
  port: number;
  host: string;
  publicUrl?: string;
  trustProxy?: boolean;
  openSignup?: boolean;
  allowNetwork?: string[];
  demo?: boolean;
}

export async function serve(options: ServeOptions): Promise<void> {
  const written = (options.allowNetwork ?? []).flatMap((ranges) => ranges.split(","));
  const allowNetwork = [...written.map(parseRange), ...(options.demo ? LOOPBACK_RANGES : [])];
  const host = await startHost(lockStore(options.data), {
    ...options,
    allowNetwork,
    variables: variablesOf(options),
    onLog: (line) => (options.demo && line.includes('"level":"info"') ? undefined : note(line)),
  });
  onShutdown(async () => {
    note("Stopping. Open runs go on at the next start.");
    await host.stop(GRACE_MS);
    return EXIT.passed;
  });
  await welcome(host, options, allowNetwork).catch(async (error) => {
    await host.stop();
    throw error;
  });
  await new Promise(() => {});
}

function variablesOf({ openSignup, publicUrl }: ServeOptions): Record<string, string> {
  const settings = SETTINGS.map((name) => [name, process.env[`PLUMBLINE_${name}`]]);
  const all = [...settings, ["OPEN_SIGNUP", openSignup && "true"], ["PUBLIC_URL", publicUrl]];
  return Object.fromEntries(all.filter(([, value]) => value));
}

async function welcome(host: Host, options: ServeOptions, allowNetwork: string[]): Promise<void> {
  const server = standingServer(host.url);
  const operator = patientClient(server, host.operatorToken);
  const demo = options.demo && (await (await import("../demo.ts")).startDemo(operator, server, options));
  const link = demo
    ? (await operator.post("/operator/sign-in-links", { body: { project: demo.project } })).url
    : await setupLink(operator);
  const reach = allowNetwork.length > 0 ? `public addresses and ${allowNetwork.join(", ")}` : "public addresses only";
  const purpose = demo ? "Open the demo project" : "Make the first owner's account";
  const lines = [
    `Plumbline is serving ${paint("bold", host.url)}${options.publicUrl ? ` as ${options.publicUrl}` : ""}`,
    `Its store is ${options.data}. It may call ${reach}.`,
    demo && `The demo allows loopback endpoints. Its assistant is at ${demo.assistantUrl}`,
    link && `\n${purpose} with this one-time link:\n\n  ${paint("cyan", link)}\n`,
  ];
  print(lines.filter(Boolean).join("\n"));
}

/** Null once the server has an owner. */
async function setupLink(operator: Client): Promise<string | null> {
  try {
    return (await operator.post("/operator/setup-links", {})).url;
  } catch (error) {
    if (error instanceof ApiError && error.problem.status === 409) return null;
    throw error;
  }
}
