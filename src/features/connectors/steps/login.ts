import type { Exchange } from "../../../core/contracts/answer.ts";
import type { ConnectorDefinition } from "../../../core/contracts/connector.ts";
import { fieldOf, tryParseExact } from "../../../core/exact-json.ts";
import { placeholdersIn } from "../../../core/request/placeholders.ts";
import { templatesOf } from "../../../core/request/uses.ts";
import { NO_STEP_VALUES, type StepValues } from "../../../core/request/values.ts";
import type { ConnectorCall, FailedCall } from "../calling/call.ts";
import { type Asked, grantOf } from "../grants/grant.ts";
import { sharedGrant } from "../grants/shared-grant.ts";
import { type Phase, takeSteps } from "./take-steps.ts";

export interface SignedIn {
  values: StepValues;
  exchanges: Exchange[];
}

/** `refused` is the id of a grant that the endpoint has just answered with 401. */
export type Login = (call: ConnectorCall, refused?: string) => Promise<Asked<SignedIn, FailedCall>>;

/** One login serves all results, or all that agree on the variables that it uses, such as a user's name. */
export function loginOf(phase: Phase, definition: ConnectorDefinition): Login {
  const { env, scope } = phase.context;
  const { login, secrets, relay, signing, oauth } = definition;
  const variables = templatesOf(definition)
    .flatMap(([place, template]) => (place.startsWith("login") ? placeholdersIn(template) : []))
    .flatMap(({ kind, name }) => (kind === "variable" ? [name] : []));
  const used = phase.steps.flatMap(({ paths }) => paths.map(([name]) => name));
  const identity = JSON.stringify([login, secrets, relay, signing, oauth, used]);

  async function signIn(call: ConnectorCall): Promise<Asked<SignedIn, FailedCall>> {
    const startedAt = Date.now();
    // Others wait for it, so one call that is stopped must not stop it.
    const alone = { ...call, steps: NO_STEP_VALUES, idempotencyKey: crypto.randomUUID(), signal: undefined };
    const taken = await takeSteps(phase, alone);
    if (taken.kind !== "taken") return taken;
    const { values, exchanges, lastBody } = taken;
    return grantOf({ values, exchanges }, startedAt, fieldOf(tryParseExact(lastBody), "expires_in"));
  }

  return (call, refused) =>
    sharedGrant(env, scope, [identity, variables.map((name) => call.variables[name])], refused, () => signIn(call));
}
