import type { Failure } from "../../core/contracts/common.ts";
import type { ConnectorDefinition, FrozenConnector } from "../../core/contracts/connector.ts";
import { invalid } from "../../core/errors.ts";
import { kindOf } from "../../core/protocols/kinds.ts";
import { mapSecrets, secretSlots } from "../../core/request/secret-slots.ts";
import { NO_LOGGED_ANSWER } from "../../core/response/logged-answer.ts";
import { failureOf } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import type { FailedCall } from "./calling/call.ts";
import { type CompileOptions, contextOf } from "./calling/context.ts";
import { unsentCall } from "./calling/outcome.ts";
import { Sessions } from "./calling/sessions.ts";
import { KINDS } from "./kinds/index.ts";
import type { SessionSource } from "./kinds/kind.ts";
import { variableOpener } from "./sealed-variables.ts";
import { completeDefinition, type Destinations, destinationsOf, readStoredSecrets, secretOwner } from "./secrets.ts";
import { withSteps } from "./steps/with-steps.ts";

/** Reads secrets and prices, and parses templates and paths, once for any number of concurrent calls. */
export async function compileConnector(
  env: Env,
  scope: Scope,
  frozen: FrozenConnector,
  options: CompileOptions = {},
): Promise<Sessions> {
  const { definition } = frozen;
  // Retrying a run's errors asks for the answers that its dataset lacks.
  if (frozen.logged) return new Sessions(brokenSource(NO_LOGGED_ANSWER));
  try {
    if (secretSlots(definition).length === 0)
      return await compileDefinition(env, scope, definition, destinationsOf(definition), options);
    const { values, destinations } = await readStoredSecrets(env, scope, frozen.secret_owner);
    const complete = mapSecrets(definition, ({ key, place }) => {
      const value = values[key];
      if (value && destinations.relay === definition.relay) return value;
      throw invalid(
        "secret_missing",
        `The secret for ${place} is gone: the connector was edited or deleted after this run began. Start a new run.`,
      );
    });
    return await compileDefinition(env, scope, complete, destinations, options);
  } catch (error) {
    return new Sessions(brokenSource(failureOf(error)));
  }
}

/** For a trial. The secrets that `definition` leaves empty come from `holder`. */
export async function compileUnsaved(
  env: Env,
  scope: Scope,
  holder: string,
  definition: ConnectorDefinition,
): Promise<Sessions> {
  const complete = await completeDefinition(env, scope, secretOwner(holder), definition);
  return compileDefinition(env, scope, complete, destinationsOf(complete), { trial: true });
}

/** `complete` has its secrets, which may go to `destinations` only. */
export async function compileDefinition(
  env: Env,
  scope: Scope,
  complete: ConnectorDefinition,
  destinations: Destinations,
  options: CompileOptions,
): Promise<Sessions> {
  const context = await contextOf(env, scope, complete, destinations, options);
  const source = withSteps(await KINDS[kindOf(complete)](context, complete), context, complete);
  return new Sessions(source, variableOpener(env, scope));
}

/** Each call says why none can be made, so that a run pauses with that reason. */
function brokenSource(error: Failure): SessionSource {
  const fail = async (): Promise<FailedCall> => unsentCall(error);
  const session = { send: fail, poll: fail };
  return { open: async () => session, resume: () => session };
}
