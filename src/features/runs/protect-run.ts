import { usedCredentials, variableUses } from "../../core/credentials/in-variables.ts";
import { createScrubber } from "../../core/credentials/scrub.ts";
import { unlessRefused } from "../../core/errors.ts";
import { sameJson } from "../../core/json.ts";
import { writeAll } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { protectFrozenConnector, protectSavedConnector, sealVariables } from "../connectors/index.ts";
import { protectFrozenJudge, protectSavedJudge } from "../judges/index.ts";
import { maskStored } from "./storage/mask-stored.ts";
import { type RunMetadata, writeMetadata } from "./storage/metadata.ts";
import { runPrefix } from "./storage/packed.ts";

/**
 * Makes secrets of the credentials that version 0.1.0 froze in clear, before anything of the run is read. The plan
 * changes last, since it is what tells them if this is cut off.
 */
export async function protectRun(env: Env, storage: DurableObjectStorage, metadata: RunMetadata): Promise<RunMetadata> {
  if (metadata.state.credentialsProtected) return metadata;
  const { plan } = metadata;
  const { id, scope } = plan;
  // A run may wake before its project is opened, and should go on sharing the secrets of what is saved there.
  const ofConnector =
    plan.connector.id && (await protectSavedConnector(env, scope, plan.connector.id).catch(unlessRefused));
  const ofJudge = plan.judge?.name && (await protectSavedJudge(env, scope, plan.judge.id).catch(unlessRefused));
  await writeAll(env, [...(ofConnector || []), ...(ofJudge || [])]);

  const connector = await protectFrozenConnector(env, scope, id, plan.connector);
  const judge = plan.judge && (await protectFrozenJudge(env, scope, id, plan.judge));
  const found = [connector, judge].filter((part) => part !== null);
  await writeAll(
    env,
    found.flatMap(({ writes }) => writes),
  );
  const setting = { connector: plan.connector.definition, stored: { ...plan.defaults, ...plan.variables } };
  const defaults = await sealVariables(env, scope, plan.defaults, setting);
  const variables = await sealVariables(env, scope, plan.variables, setting);
  const sent = usedCredentials(variableUses(setting.connector), setting.stored).filter((each) => each.grantsAccess);
  const secrets = [...found.flatMap((part) => part.secrets), ...sent.map(({ value }) => value)];
  const scrubber = createScrubber(secrets);
  if (secrets.length > 0) await maskStored(env, runPrefix(scope, id), storage, scrubber);
  const state = { ...scrubber.json(metadata.state), credentialsProtected: true };
  // The summary in lists may quote an error too.
  if ((found.length > 0 || !sameJson(variables, plan.variables) || sent.length > 0) && state.number > 0)
    state.unpublished += 1;
  const upgraded = {
    plan: {
      ...plan,
      defaults,
      variables,
      connector: connector?.kept ?? plan.connector,
      judge: judge?.kept ?? plan.judge,
    },
    state,
  };
  writeMetadata(storage, upgraded);
  return upgraded;
}
