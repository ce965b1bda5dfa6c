import { type FrozenJudge, type JudgeSettings, judgeSettingsSchema } from "../../core/contracts/judge.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { findJudge } from "./queries.ts";

/** A saved judge's name or id, or the inline judge of the suite `owner`. */
export type JudgeReference = string | { owner: string; definition: JudgeSettings };

export async function freezeJudge(env: Env, scope: Scope, reference: JudgeReference): Promise<FrozenJudge> {
  const { id, name, settings } =
    typeof reference === "string"
      ? await findJudge(database(env), scope, reference)
      : { id: reference.owner, name: null, settings: reference.definition };
  // Parsing drops anything but settings, so a key cannot ride into a run.
  return { id, name, ...judgeSettingsSchema.parse(settings), fingerprint: fingerprintOf(settings) };
}
