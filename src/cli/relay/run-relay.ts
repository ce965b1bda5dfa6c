import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import type { Run, RunRelay } from "../../core/contracts/run.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { invalid } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { ANY_ORIGIN, secretOrigins } from "../../core/request/origins.ts";
import { placeholdersIn } from "../../core/request/placeholders.ts";
import { writtenOrigin } from "../../core/request/url-template.ts";
import type { Session } from "../connection/session.ts";
import { onShutdown } from "../shutdown.ts";
import { note } from "../terminal.ts";
import { startRelay } from "./start-relay.ts";

/** A server that is away must not hold up Ctrl-C. */
const GOODBYE_MS = 2_000;

export interface RunRelayOptions {
  allow?: string[];
  variable?: Record<string, string>;
}

/** A relay for one run of a suite. It calls the origins that the suite names, and those of `--allow`. */
export async function relayForSuite(
  session: Session,
  given: SuiteDefinition | string,
  options: RunRelayOptions,
): Promise<RunRelay> {
  const { api, project } = session;
  const suite =
    typeof given === "string"
      ? await api.get("/projects/{project}/suites/{suite}", { params: { project, suite: given } })
      : given;
  const connector =
    typeof suite.connector === "string"
      ? await api.get("/projects/{project}/connectors/{connector}", { params: { project, connector: suite.connector } })
      : suite.connector;
  const judge = typeof suite.judge === "object" ? suite.judge.base_url : undefined;
  const addresses = connector ? addressesOf(connector, { ...suite.variables, ...options.variable }) : [];
  const origins = [...addresses, judge ?? ""].flatMap((address) => writtenOrigin(address) ?? []);
  const listed = connector ? secretOrigins(connector).filter((origin) => origin !== ANY_ORIGIN) : [];
  const allow = [...new Set([...origins, ...listed, ...(options.allow ?? [])])];
  if (allow.length > 0) return { name: `run-${randomBytes(6).toString("hex")}`, allow };
  throw invalid("origin_missing", "The suite names no address for the relay to call. Give its origin with --allow.");
}

function addressesOf({ url, oauth }: ConnectorDefinition, variables: JsonObject): string[] {
  const filled = placeholdersIn(url).reduce(
    (text, { source }) =>
      Object.hasOwn(variables, source) ? text.replaceAll(`{{${source}}}`, () => String(variables[source])) : text,
    url,
  );
  return [filled, oauth?.token_url ?? ""];
}

/** The relay that a run was started with, for a command that makes more of its calls. */
export function relayOfRun({ relay, number }: Run): RunRelay {
  if (relay) return relay;
  throw invalid("relay_unused", `Run ${number} was not started with --relay. Leave that option out.`);
}

/** Makes the relay's calls from this machine for as long as `work` takes. */
export async function whileRelaying<Value>(
  session: Session,
  relay: RunRelay,
  work: () => Promise<Value>,
): Promise<Value> {
  const running = await startRelay(session, { ...relay, temporary: true });
  note(`This machine makes the run's calls, to ${relay.allow.join(", ")}.`);
  async function end(): Promise<undefined> {
    running.stop();
    if (!running.isTemporary) return;
    const params = { project: session.project, relay: relay.name };
    // The server forgets it by itself, a day later.
    await session.api.delete("/projects/{project}/relays/{relay}", { params }).catch(() => {});
  }
  const forget = onShutdown(() => Promise.race([end(), sleep(GOODBYE_MS, undefined)]));
  try {
    return await Promise.race([work(), running.ended.then(() => new Promise<never>(() => {}))]);
  } finally {
    forget();
    await end();
  }
}
