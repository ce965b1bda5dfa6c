import type { Failure } from "../../core/contracts/common.ts";
import type { ConnectorDefinition, FrozenConnector } from "../../core/contracts/connector.ts";
import { createScrubber } from "../../core/credentials/scrub.ts";
import { invalid } from "../../core/errors.ts";
import { mapSecrets, secretSlots } from "../../core/request/secret-slots.ts";
import { failureOf } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import type { CallOutcome, ConnectorSession } from "./calling/call.ts";
import { type LineOptions, openLine } from "./kinds/http/compile.ts";
import { poll } from "./kinds/http/poll.ts";
import { send } from "./kinds/http/send.ts";
import { type Destinations, destinationsOf, readStoredSecrets } from "./secrets.ts";

/** Reads secrets and prices, and parses templates and paths, once for any number of concurrent calls. */
export async function openConnector(
  env: Env,
  scope: Scope,
  frozen: FrozenConnector,
  options: LineOptions = {},
): Promise<ConnectorSession> {
  const { definition } = frozen;
  try {
    if (secretSlots(definition).length === 0)
      return await openDefinition(env, scope, definition, destinationsOf(definition), options);
    const { values, destinations } = await readStoredSecrets(env, scope, frozen.secret_owner);
    const complete = mapSecrets(definition, ({ key, place }) => {
      const value = values[key];
      if (value) return value;
      throw invalid(
        "secret_missing",
        `The secret for ${place} is gone: the connector was edited or deleted after this run began. Start a new run.`,
      );
    });
    return await openDefinition(env, scope, complete, destinations, options);
  } catch (error) {
    return brokenSession(failureOf(error));
  }
}

/** `complete` has its secrets, which may go to `destinations` only. */
export async function openDefinition(
  env: Env,
  scope: Scope,
  complete: ConnectorDefinition,
  destinations: Destinations,
  options: LineOptions,
): Promise<ConnectorSession> {
  const line = await openLine(env, scope, complete, destinations, options);
  return {
    scrubber: line.masks.scrubber,
    send: (call) => send(line, call),
    poll: (call, job) => poll(line, call, job),
  };
}

/** Each call says why none can be made, so that a run pauses with that reason. */
function brokenSession(error: Failure): ConnectorSession {
  const fail = async (): Promise<CallOutcome> => {
    const exchange = { request: null, response: null, error, started_at: new Date().toISOString(), latency_ms: 0 };
    return { kind: "failed", error, retryable: false, replied: false, exchange };
  };
  return { scrubber: createScrubber([]), send: fail, poll: fail };
}
