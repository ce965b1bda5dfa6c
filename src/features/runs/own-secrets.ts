import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { unlessRefused } from "../../core/errors.ts";
import { under } from "../../core/validation/error-place.ts";
import { database, writeAll } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { copyInlineConnector, inlineConnectorDelete } from "../connectors/index.ts";
import { holderOf, scorerDeletes, sealScorersOf } from "../evaluators/index.ts";
import { copyInlineJudge, inlineJudgeDelete } from "../judges/index.ts";
import { getSuite, variantHolder } from "../suites/index.ts";
import type { Plan } from "./plan.ts";

// A run has its own copy of the secrets that its suite defines, since the next job to start that suite replaces the
// suite's. A saved connector or judge changes only when an admin edits it, so its secrets are not copied.

type Parts = Partial<Pick<SuiteDefinition, "connector" | "judge" | "evaluators" | "case_evaluators">>;

/** `start` is given the parts without their secrets. Those that they leave empty come from the suite. */
export async function withOwnSecrets<Given extends Parts & { id: string }, Started>(
  env: Env,
  scope: Scope,
  runId: string,
  suite: Given,
  start: (suite: Given) => Promise<Started | undefined>,
): Promise<Started | undefined> {
  const kept = await copySecrets(env, scope, runId, suite);
  let started: Started | undefined;
  try {
    started = await start(kept);
    return started;
  } finally {
    if (!started) await deleteOwnSecrets(env, scope, runId);
  }
}

/** Gives a stopped run the secrets that its suite was saved with since, where they are for the same address. */
export async function renewOwnSecrets(
  env: Env,
  { id, scope, suite, connector, judge, evaluators, checks = [], experiment, createdAt }: Plan,
): Promise<void> {
  const saved = await getSuite(env, scope, suite.id).catch(unlessRefused);
  if (!saved || saved.updated_at <= createdAt) return;
  const scorers = [...evaluators, ...checks].map(
    (each) =>
      each.secret_holder === holderOf(id, each.id) && {
        evaluators: [{ id: each.id, type: each.type, config: each.config }],
      },
  );
  const parts = [
    connector.id === null && { connector: connector.definition },
    judge?.id === id && { judge },
    ...scorers,
  ];
  const variant = saved.variants?.find(({ name }) => name === experiment?.variant);
  // A variant that only its experiment defined has nothing saved, and must not take the suite's key.
  const isVariants = experiment && (experiment.ownConnector ?? variant?.connector);
  const holder = isVariants ? variantHolder(suite.id, experiment.variant) : suite.id;
  for (const part of parts)
    if (part) await copySecrets(env, scope, id, { ...part, id: suite.id }, holder).catch(unlessRefused);
}

export async function deleteOwnSecrets(env: Env, scope: Scope, runId: string): Promise<void> {
  await database(env).batch([
    inlineConnectorDelete(env, scope, runId),
    inlineJudgeDelete(env, scope, runId),
    scorerDeletes(env, scope, runId),
  ]);
}

export async function copySecrets<Given extends Parts & { id: string }>(
  env: Env,
  scope: Scope,
  runId: string,
  suite: Given,
  connectorHolder = suite.id,
): Promise<Given> {
  const { kept: lists, writes } = await sealScorersOf(env, scope, { from: suite.id, to: runId }, suite);
  const kept: Given = { ...suite, ...lists };
  if (typeof suite.connector === "object") {
    const copy = await under("connector", copyInlineConnector(env, scope, connectorHolder, runId, suite.connector));
    kept.connector = copy.kept;
    writes.push(...copy.writes);
  }
  if (typeof suite.judge === "object") {
    const copy = await under("judge", copyInlineJudge(env, scope, suite.id, runId, suite.judge));
    kept.judge = copy.kept;
    writes.push(...copy.writes);
  }
  await writeAll(env, writes);
  return kept;
}
