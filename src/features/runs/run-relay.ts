import type { FrozenConnector } from "../../core/contracts/connector.ts";
import type { EvaluatorDefinition } from "../../core/contracts/evaluator.ts";
import type { RunRelay } from "../../core/contracts/run.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { isAmongOrigins } from "../../core/request/origins.ts";
import { secretSlots } from "../../core/request/secret-slots.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { requireRole } from "../identity/index.ts";
import { requireRelay } from "../relays/index.ts";

// One run may make its calls through a relay that its suite does not name, such as that of a CI job.

export async function chosenRelay(env: Env, scope: Scope, actor: Actor, name: string): Promise<RunRelay> {
  requireRole(actor, "admin", "Choosing a run's relay");
  return { name, allow: (await requireRelay(env, scope, "relay", name)).allow };
}

/** Before the run's secrets are sealed, so that they are sealed for this relay. A saved judge or scorer is left as it is. */
export function throughRelay<Suite extends SuiteDefinition>(suite: Suite, { name: relay, allow }: RunRelay): Suite {
  const { connector, judge } = suite;
  const reachesJudge =
    typeof judge === "object" && judge.base_url && isAmongOrigins(new URL(judge.base_url).origin, allow);
  const routed = (each: EvaluatorDefinition): EvaluatorDefinition => {
    const origin = each.type === "http" && URL.parse(String(each.config?.url))?.origin;
    return origin && isAmongOrigins(origin, allow) ? { ...each, config: { ...each.config, relay } } : each;
  };
  return {
    ...suite,
    evaluators: suite.evaluators.map((each) => (typeof each === "string" ? each : routed(each))),
    case_evaluators: suite.case_evaluators?.map(routed),
    ...(typeof connector === "object" && { connector: { ...connector, relay } }),
    ...(reachesJudge && { judge: { ...judge, relay } }),
  };
}

/** Whoever runs a relay sees what it sends, so stored secrets go through none but the one that they were typed for. */
export function savedThroughRelay(connector: FrozenConnector, relay: string): FrozenConnector {
  const { id, name, definition } = connector;
  if (id === null || definition.relay === relay) return connector;
  if (secretSlots(definition).length === 0) return { ...connector, definition: { ...definition, relay } };
  const message = `The stored secrets of "${name}" are not sent through another relay. Define the connector in the suite file, with its secrets.`;
  throw refusalAt("connector", "secret_required", message);
}
