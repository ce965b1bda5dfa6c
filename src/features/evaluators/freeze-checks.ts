import type { CheckKind } from "../../core/contracts/dataset.ts";
import type { FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { AppError } from "../../core/errors.ts";
import { placeOf } from "../../core/scoring/index.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { assertJudgeServes, type FrozenEvaluators, freezeEvaluator } from "./freeze-evaluators.ts";
import { evaluatorsCalled } from "./queries.ts";
import { resolve } from "./resolve-evaluators.ts";

interface Scoring extends Pick<SuiteDefinition, "case_evaluators"> {
  /** The run's own, which need no second copy. */
  evaluators: FrozenEvaluator[];
  judge: FrozenJudge | null;
  draftSteps: boolean;
  keeper: string;
}

/** The evaluators that only cases' checks name, each under the name that they use. A refusal names the case. */
export async function freezeChecks(
  env: Env,
  scope: Scope,
  kinds: CheckKind[],
  { evaluators, case_evaluators = [], judge, draftSteps, keeper }: Scoring,
): Promise<FrozenEvaluators> {
  const names = kinds.flatMap(({ evaluator }) => evaluator ?? []);
  const saved = names.length > 0 ? await evaluatorsCalled(database(env), scope, [...new Set(names)]) : [];
  const frozen: FrozenEvaluators = { evaluators: [], warnings: [] };
  const known = new Set(evaluators.map(({ id }) => id));
  for (const { evaluator: name, type, uses_pass2 = false, ...place } of kinds) {
    try {
      if (type) assertJudgeServes({ id: type, type, uses_pass2 }, judge, "");
      if (name === undefined || known.size === known.add(name).size) continue;
      const resolved = resolve(case_evaluators.find(({ id }) => id === name) ?? name, saved, "");
      assertJudgeServes(resolved.evaluator, judge, "");
      const { evaluator, warnings } = await freezeEvaluator(env, scope, resolved, draftSteps ? judge : null, keeper);
      frozen.evaluators.push({ ...evaluator, id: name, named_cases_only: true });
      frozen.warnings.push(...warnings.map((warning) => `${name}: ${warning}`));
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      throw new AppError("invalid", error.code, `${placeOf(place)}: ${error.message.replace(/^: /, "")}`);
    }
  }
  return frozen;
}
