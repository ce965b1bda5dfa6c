import type { SuiteDefinition, Variant } from "../../core/contracts/suite.ts";
import { shownVariables } from "../../core/credentials/in-variables.ts";
import { under } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { sealVariables } from "../connectors/index.ts";

/** Encrypts the credentials among a suite's variables and its variants'. Those given as the mask come from `before`. */
export async function withSealedVariables<Suite extends SuiteDefinition>(
  env: Env,
  scope: Scope,
  suite: Suite,
  before: SuiteDefinition | null,
): Promise<Suite> {
  const { connector, variables } = suite;
  const variants: Variant[] = [];
  for (const [index, variant] of (suite.variants ?? []).entries()) {
    const stored = before?.variants?.find(({ name }) => name === variant.name)?.variables;
    const setting = { connector: variant.connector ?? connector, stored };
    const own =
      variant.variables && (await under(`variants[${index}]`, sealVariables(env, scope, variant.variables, setting)));
    variants.push({ ...variant, ...(own && { variables: own }) });
  }
  const sealed = variables && (await sealVariables(env, scope, variables, { connector, stored: before?.variables }));
  return { ...suite, ...(sealed && { variables: sealed }), ...(suite.variants && { variants }) };
}

export function presentSuite<Suite extends SuiteDefinition>(suite: Suite): Suite {
  const shown = <Holder extends Pick<Variant, "variables">>(holder: Holder): Holder =>
    holder.variables ? { ...holder, variables: shownVariables(holder.variables) } : holder;
  return { ...shown(suite), ...(suite.variants && { variants: suite.variants.map(shown) }) };
}
