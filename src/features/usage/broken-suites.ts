import type { Failure } from "../../core/contracts/common.ts";
import type { Dependent } from "../../core/contracts/record.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { ofSuites, selectUsable } from "./queries.ts";

/** Not a relay, which is there again as soon as a process serves its name. */
const NEEDED = ["connector", "dataset", "judge", "evaluator"];

/** The suites that refer to something which is deleted or inactive. */
export async function brokenSuites(
  env: Env,
  scope: Scope,
  isBuiltInEvaluator: (name: string) => boolean,
): Promise<(Dependent & { reason: Failure })[]> {
  const db = database(env);
  const [suites, records] = await Promise.all([ofSuites(db, scope), selectUsable(db, scope)]);
  const byKey = new Map(
    records.flatMap((record) => [record.name, record.id].map((key) => [`${record.kind} ${key}`, record])),
  );

  function reasonAgainst(kind: string, key: string): Failure | [] {
    const record = byKey.get(`${kind} ${key}`);
    if (record?.active || (!record && kind === "evaluator" && isBuiltInEvaluator(key))) return [];
    if (record) {
      return {
        code: "connector_inactive",
        message: `Its connector "${record.name}" is inactive. Test and activate it.`,
      };
    }
    const which = kind === "evaluator" ? `evaluator "${key}"` : kind;
    return { code: "not_found", message: `Its ${which} was deleted. Choose another.` };
  }

  return suites.flatMap(({ dependent, uses }) => {
    const [reason] = NEEDED.flatMap((kind) => (uses[kind] ?? []).flatMap((key) => reasonAgainst(kind, key)));
    return reason ? { ...dependent, reason } : [];
  });
}
