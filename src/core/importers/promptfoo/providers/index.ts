import { connectorDefinitionSchema } from "../../../contracts/connector.ts";
import { protectCredentials } from "../../../credentials/protect.ts";
import { AppError } from "../../../errors.ts";
import { shortened } from "../../../text.ts";
import { validate } from "../../../validation/validate.ts";
import { attempt, type Entry, NotImported, noteOtherKeys } from "../entry.ts";
import { itemsOf, NEVER_RUN, SCRIPT } from "../files.ts";
import { httpTarget, isHttp } from "./http.ts";
import { openAiTarget } from "./openai.ts";
import { type Provider, type ProviderContext, providerOf, type Target, UNSET_PATH } from "./target.ts";

export interface NamedTarget extends Target {
  /** What a test's `providers` may call it, the best first. None, if it only stands in for a provider. */
  names: string[];
}

const STAND_IN: NamedTarget = {
  names: [],
  connector: { url: "${ENDPOINT_URL}", body: '{"input": "{{input}}"}', response: { actual_output: UNSET_PATH } },
  columns: (input) => ({ input }),
};

/** One for each provider that can be imported. If none can, the tests are still worth having. */
export async function readTargets(list: Entry, context: ProviderContext): Promise<NamedTarget[]> {
  const targets: NamedTarget[] = [];
  for (const provider of (await itemsOf(context.folder, list)).map(providerOf)) {
    const target = await attempt(() => targetOf(provider, context));
    if (target instanceof NotImported)
      context.notes({ place: target.place, message: `${target.message} The provider is left out.` });
    else targets.push({ ...target, names: [provider.entry.at("label").text ?? [], provider.id].flat() });
  }
  if (targets.length > 0) return targets;
  context.notes(list.note("No provider was imported. Give the connector its address, body and answer path."));
  return [STAND_IN];
}

async function targetOf(provider: Provider, context: ProviderContext): Promise<Target> {
  const { entry, id } = provider;
  const own = { ...context, env: { ...context.env, ...(entry.at("env").value as object) } };
  const target = isHttp(provider) ? await httpTarget(provider, own) : await openAiTarget(provider, own);
  if (!target) {
    const other = `${shortened(id) || "This"} is neither an HTTP provider nor one that speaks OpenAI's chat completions.`;
    throw entry.obstacle(SCRIPT.test(id) ? NEVER_RUN : other);
  }
  noteOtherKeys(entry, ["id", "label", "config", "env", "transform"], context.notes);
  if (entry.at("transform").isSet) {
    context.notes(
      entry.at("transform").note(`${NEVER_RUN} Every call errors until you set the connector's answer path.`),
    );
    target.connector.response = { actual_output: UNSET_PATH };
  }
  try {
    validate(connectorDefinitionSchema, target.connector);
  } catch (error) {
    throw error instanceof AppError ? entry.obstacle(error.message) : error;
  }
  const connector = protectCredentials(target.connector);
  const { headers = [], query = [], secrets = {}, oauth } = connector;
  const values = [...headers, ...query].filter(({ secret }) => secret).map(({ value }) => String(value));
  if ([...values, ...Object.values(secrets), oauth?.client_secret].some((value) => value && !/\$\{|\{\{/.test(value))) {
    context.notes(
      entry.note(
        "It has a credential in clear, which a suite file holds too. Take it from the environment before you commit that.",
      ),
    );
  }
  return { ...target, connector };
}
