import type { Case } from "../../core/contracts/case.ts";
import { connectorDefinitionSchema, type FrozenConnector } from "../../core/contracts/connector.ts";
import type { FrozenDataset } from "../../core/contracts/dataset.ts";
import type { FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import { columnKey } from "../../core/datasets/columns/columns.ts";
import { invalid } from "../../core/errors.ts";
import { costOf } from "../../core/response/cost.ts";
import { loggedCaseReader, loggedMapping, NO_LOGGED_ANSWER } from "../../core/response/logged-answer.ts";
import { evaluatorsFor } from "../../core/scoring/index.ts";
import { needsOf } from "../../core/scoring/score.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import { loadPrices } from "../projects/index.ts";
import { workToScore, writeWork } from "./model/progress.ts";
import { summaryOf } from "./model/records.ts";
import type { Plan } from "./plan.ts";
import type { CopiedResult } from "./storage/admit.ts";
import { pack, runPrefix } from "./storage/packed.ts";
import { toCaseCopy } from "./storage/stored-cases.ts";

/** Stands where a connector would: it sends nothing, and its paths are the dataset's columns. */
export function loggedConnector({ columns, storage }: FrozenDataset): FrozenConnector {
  const response = loggedMapping(columns.filter(({ filled }) => filled > 0).map(({ name }) => name));
  if (!response.actual_output) {
    const existing = `The columns are: ${storage.columns.map(({ name }) => name).join(", ")}.`;
    const message = `Name the system to call. Without one, a suite scores the dataset's actual_output column, and none is filled. ${existing} To use one of them, write dataset.columns: { actual_output: NAME }.`;
    throw refusalAt("connector", "connector_missing", message);
  }
  const definition = connectorDefinitionSchema.parse({
    url: "-",
    body: "",
    max_retries: 0,
    extra_attempts: false,
    response,
  });
  const name = "Logged answers";
  return { id: null, name, fingerprint: "", secret_owner: "", extra_attempts: false, definition, logged: true };
}

/** A reply may bring these unasked, and a dataset cannot. */
export function assertLogged(evaluators: FrozenEvaluator[], { columns }: FrozenDataset): void {
  const has = (...names: string[]): boolean => columns.some(({ name }) => names.includes(columnKey(name)));
  for (const evaluator of evaluators) {
    const needs: string[] = needsOf(evaluator);
    const lacking =
      (evaluator.type === "latency" && !has("latency_ms") && "latency_ms") ||
      (needs.includes("tools_called") && !has("tools_called") && "tools_called") ||
      (needs.includes("cost") && !has("cost_usd", "token_usage") && "cost_usd");
    if (!lacking) continue;
    const message = `The evaluator "${evaluator.id}" has nothing to score: the suite has no connector, and the dataset no column ${lacking}.`;
    throw invalid("nothing_to_score", message);
  }
}

/** The results of some cases, answered and ready to be scored. `first` is the position of the first. */
export async function loggedResults(env: Env, plan: Plan, cases: Case[], first: number): Promise<CopiedResult[]> {
  const read = loggedCaseReader(plan.connector.definition.response);
  const prices = await loadPrices(env, plan.scope);
  const results: CopiedResult[] = [];
  for (const [offset, written] of cases.entries()) {
    const { item, answer: logged, transcript } = read(written);
    const answer = logged && {
      ...logged,
      cost_usd: logged.cost_usd ?? costOf(prices, logged.model, logged.token_usage),
    };
    const reply = answer && (await pack(env, runPrefix(plan.scope, plan.id), { answer, transcript, previous: null }));
    const summary = answer ? summaryOf(answer) : { output: null, latency_ms: null, tokens: null, cost_usd: null };
    const evaluators = evaluatorsFor(plan.evaluators, item, plan.checks).map(({ id }) => id);
    const position = first + offset;
    for (let repeat = 1; repeat <= plan.repeats; repeat += 1) {
      const id = position * plan.repeats + repeat - 1;
      const state = answer
        ? ({ status: "pending", error: null, work: writeWork(workToScore(id, evaluators)) } as const)
        : ({ status: "errored", error: JSON.stringify(NO_LOGGED_ANSWER), work: null } as const);
      const row = { id, position, repeat, extra: 0, judge_cost_usd: 0, scores: "{}", reply };
      results.push({ ...row, ...summary, ...state, case: repeat === 1 ? toCaseCopy(item) : null });
    }
  }
  return results;
}
