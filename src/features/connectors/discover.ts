import type { ConnectorDefinition, ConnectorKind } from "../../core/contracts/connector.ts";
import type { UnsavedTest } from "../../core/contracts/connector-test.ts";
import type { Discovery } from "../../core/contracts/discovery.ts";
import { AppError } from "../../core/errors.ts";
import { kindOf } from "../../core/protocols/kinds.ts";
import { compileRequests } from "../../core/request/compile.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { openSocket, Socket } from "../../platform/outbound/socket.ts";
import type { Scope } from "../../platform/scope.ts";
import { spendCalls } from "../identity/index.ts";
import type { ConnectorCall, FailedCall } from "./calling/call.ts";
import { type ConnectorContext, contextOf, type RequestTemplate, requestTemplate } from "./calling/context.ts";
import { roundTrip, unsent } from "./calling/round-trip.ts";
import { SdkCalls } from "./calling/sdk-calls.ts";
import { findCard } from "./kinds/a2a/card.ts";
import { agUi } from "./kinds/ag-ui/index.ts";
import { describeServer } from "./kinds/mcp/connect.ts";
import { findConnector } from "./queries.ts";
import { completeDefinition, destinationsOf, secretOwner } from "./secrets.ts";
import { newConversation } from "./trial.ts";

interface Probing {
  connector: ConnectorContext;
  definition: ConnectorDefinition;
  template: RequestTemplate;
  call: ConnectorCall;
  /** The user has said that it is of this kind. */
  isNamed: boolean;
}

/** What it found, or why not. */
type Probe = (probing: Probing) => Promise<Partial<Discovery> | FailedCall | null>;

const PROBE_SECONDS = 15;
/** No other protocol would fare better. */
const UNREACHABLE = ["address_not_allowed", "secret_origin_not_allowed", "variable_missing", "relay_offline"];

/** In the order in which they are tried: those that ask the system no question come first. */
const PROBES: Record<Exclude<ConnectorKind, "http">, Probe> = {
  async a2a({ connector, template, call, isNamed }) {
    const calls = new SdkCalls(connector, template, call);
    return findCard(calls).then(
      ({ card, isForAddress }) => (isForAddress || isNamed ? { name: card.name ?? null } : null),
      (error) => calls.failure(error, "A2A"),
    );
  },
  async mcp({ connector, template, call }) {
    const calls = new SdkCalls(connector, template, call);
    return describeServer(calls).then(
      ({ name, tools }) => connector.masks.scrubber.json({ name, tools }),
      (error) => calls.failure(error, "MCP"),
    );
  },
  async websocket({ connector, template, call }) {
    const { env, fetch, timeoutSeconds } = connector;
    let hasOpened = false;
    const deliver: RequestTemplate["deliver"] = async ({ url, headers }) => {
      const opened = await openSocket(env, fetch, {
        url,
        headers: headers.map(({ name, value }) => [name, value]),
        timeoutSeconds,
      });
      if (!(opened instanceof Socket)) return opened;
      opened.close();
      hasOpened = true;
      return unsent({ kind: "failed", error: { code: "closed", message: "" }, retryable: false, replied: true });
    };
    await roundTrip(connector, { ...template, deliver }, call);
    return hasOpened ? {} : null;
  },
  async ag_ui({ connector, definition, call }) {
    const session = await (await agUi(connector, definition)).open(call);
    const { exchange } = "error" in session ? session : await session.send(call);
    return /^data: ?\{.*"type": ?"RUN_(?:STARTED|ERROR)"/m.test(exchange.response?.body ?? "") ? {} : null;
  },
};

/** Which protocol an address speaks. If the connector names its kind, only that is tried, and its failure is reported. */
export async function discover(env: Env, scope: Scope, test: UnsavedTest): Promise<Discovery> {
  const { connector: given, connector_id, ...sample } = test;
  const found: Discovery = { kind: kindOf(given), name: null, tools: [] };
  const isOpen = found.kind === "http" && given.kind === undefined;
  const saved = connector_id ? await findConnector(database(env), scope, connector_id) : null;
  if (!isOpen && found.kind !== "mcp" && found.kind !== "a2a") return found;

  const complete = await completeDefinition(env, scope, saved && secretOwner(saved.id), given);
  await spendCalls(env, scope, 1);
  for (const [kind, probe] of Object.entries(PROBES) as [ConnectorKind, Probe][]) {
    if (!isOpen && kind !== found.kind) continue;
    const timeout_seconds = Math.min(complete.timeout_seconds, PROBE_SECONDS);
    const probed = { ...complete, kind, body: undefined, form: undefined, polling: undefined, timeout_seconds };
    const connector = await contextOf(env, scope, probed, destinationsOf(complete), { trial: true });
    const template = requestTemplate(connector, compileRequests(probed).first);
    const call = { ...sample, conversation: newConversation(), idempotencyKey: crypto.randomUUID() };
    const result = await probe({ connector, definition: probed, template, call, isNamed: !isOpen });
    if (result && !("error" in result)) return { ...found, ...result, kind };
    if (result && (!isOpen || UNREACHABLE.includes(result.error.code)))
      throw new AppError("invalid", result.error.code, result.error.message);
  }
  return found;
}
