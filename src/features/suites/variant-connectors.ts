import { isDeepStrictEqual } from "node:util";
import type { Variant } from "../../core/contracts/suite.ts";
import { under } from "../../core/validation/error-place.ts";
import type { Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { freezeConnector, inlineConnectorDelete, prepareInlineConnector } from "../connectors/index.ts";

/** What owns the secrets of a connector that a variant defines. */
export function variantHolder(suiteId: string, name: string): string {
  return `${suiteId}/${name}`;
}

export function inlineConnectorsOf(variants: Variant[] = []): Variant[] {
  return variants.flatMap(({ name, connector }) => (typeof connector === "object" ? { name, connector } : []));
}

/** Gives what a suite may keep of its variants, and the writes that store and remove their secrets. */
export async function prepareVariants(
  env: Env,
  scope: Scope,
  actor: Actor,
  suiteId: string,
  { before = [], given }: { before: Variant[] | undefined; given: Variant[] | undefined },
): Promise<{ kept: Variant[] | undefined; writes: Statement[] }> {
  const kept: Variant[] = [];
  const stays = new Set(inlineConnectorsOf(given).map(({ name }) => name));
  const gone = inlineConnectorsOf(before).filter(({ name }) => !stays.has(name));
  const writes = gone.map(({ name }) => inlineConnectorDelete(env, scope, variantHolder(suiteId, name)));
  for (const [index, variant] of (given ?? []).entries()) {
    const { name, connector } = variant;
    const place = `variants[${index}].connector`;
    if (connector === undefined || isDeepStrictEqual(connector, before.find((each) => each.name === name)?.connector))
      kept.push(variant);
    else if (typeof connector === "string")
      kept.push({ ...variant, connector: (await freezeConnector(env, scope, connector)).id ?? connector });
    else {
      const own = await under(
        place,
        prepareInlineConnector(env, scope, actor, variantHolder(suiteId, name), connector),
      );
      kept.push({ ...variant, connector: own.kept });
      writes.push(...own.writes);
    }
  }
  return { kept: given && kept, writes };
}
