import type { FrozenConnector } from "../../core/contracts/connector.ts";
import type { FrozenDataset } from "../../core/contracts/dataset.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import type { RunForecast, RunRequest, Selection } from "../../core/contracts/run.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { usedCredentials, variableUses } from "../../core/credentials/in-variables.ts";
import { tooLarge } from "../../core/errors.ts";
import { checkVariantVariables } from "../../core/experiments/variant-variables.ts";
import { LIMITS } from "../../core/limits.ts";
import { linksTurns, templatesOf } from "../../core/request/uses.ts";
import { LOGGED_COLUMNS } from "../../core/response/logged-answer.ts";
import { assertScorable, callsScorer, forecastScoring, withPlainBraces } from "../../core/scoring/index.ts";
import { maySimulate } from "../../core/simulated-user/user.ts";
import { counted, formatCount } from "../../core/text.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { connectorVariables, connectorWarnings, freezeConnector } from "../connectors/index.ts";
import { freezeDataset } from "../datasets/index.ts";
import { freezeChecks, freezeEvaluators } from "../evaluators/index.ts";
import { freezeJudge } from "../judges/index.ts";
import { requireRelay } from "../relays/index.ts";
import { assertLogged, loggedConnector } from "./logged-answers.ts";
import type { Plan } from "./plan.ts";
import { savedThroughRelay } from "./run-relay.ts";
import { selectCases } from "./select-cases.ts";

export interface PreparedRun {
  parts: Pick<
    Plan,
    "connector" | "dataset" | "judge" | "evaluators" | "checks" | "source" | "selection" | "total" | "warnings"
  >;
  forecast: Omit<RunForecast, "extra_attempts">;
}

const NO_VARIABLE =
  "The connector's request has no variable, so every case sends the same. Put {{input}} where the question goes.";

const UNLINKED_TURNS =
  "Some cases are conversations, but the connector sends each turn alone, so your system cannot know what was said before. Put {{conversation.messages}} or {{conversation.id}} in its request.";

const NO_SIMULATOR = "Some cases have a goal, so a judge must play their user. Add one.";

/**
 * Freezes what a suite names, and refuses whatever is sure to fail once the run has started. `runId` owns the secrets
 * of the suite's own connector and judge. A forecast has none, and asks no judge.
 */
export async function prepareRun(
  env: Env,
  scope: Scope,
  suite: SuiteDefinition,
  request: Omit<RunRequest, "suite">,
  runId: string | null,
): Promise<PreparedRun> {
  const { repeats } = suite;
  const { connector, dataset } = await freezeSource(env, scope, suite, request, runId);
  const selection = selectionOf(request);
  const simulates = !connector.logged && maySimulate(connector.definition, dataset.columns);
  const { chunks, cases, turns, userCalls } = await selectCases(env, scope, dataset, selection, simulates);
  if (userCalls > 0 && suite.judge === undefined) throw refusalAt("judge", "judge_required", NO_SIMULATOR);
  const total = cases * repeats;
  const { judge, evaluators, checks, warnings } = await freezeScoring(env, scope, suite, dataset, total, runId);

  const planned = { dataset, named: checks, selected: cases, repeats, response: connector.definition.response };
  if (runId && connector.logged) assertLogged([...evaluators, ...(checks ?? [])], dataset);
  if (runId) assertScorable(evaluators, planned);
  const scoring = forecastScoring(evaluators, planned);
  if (!connector.logged) warnings.push(...warningsOf(env, connector), ...keyColumnWarnings(connector, dataset));
  if (!connector.logged && turns > cases && !linksTurns(connector.definition)) warnings.push(UNLINKED_TURNS);
  if (request.labels?.variant) warnings.push(...checkVariantVariables(request.variables ?? {}, connector.definition));
  warnings.push(...scoring.warnings);
  if (userCalls > 0) warnings.push(costOfUsers(turns * repeats, userCalls * repeats));
  const endpoint_calls = connector.logged ? 0 : turns * repeats;
  const judge_calls = scoring.judge_calls + userCalls * repeats;
  return {
    parts: {
      connector,
      dataset,
      judge,
      evaluators,
      checks,
      source: { type: "dataset", chunks, ...(userCalls > 0 && { simulates: true }) },
      selection,
      total,
      warnings,
    },
    forecast: { ...scoring, judge_calls, cases, results: total, endpoint_calls, warnings },
  };
}

/** The cases, and what answers them. */
async function freezeSource(
  env: Env,
  scope: Scope,
  suite: SuiteDefinition,
  { relay, variables }: Omit<RunRequest, "suite">,
  runId: string | null,
): Promise<Pick<Plan, "connector" | "dataset">> {
  const { connector: named, name } = suite;
  if (named === undefined) {
    const dataset = await freezeDataset(env, scope, { ...suite.dataset, variables: LOGGED_COLUMNS });
    return { connector: loggedConnector(dataset), dataset };
  }
  const reference = typeof named === "string" ? named : { owner: runId ?? "", name, definition: named };
  const frozen = await freezeConnector(env, scope, reference);
  const connector = relay ? savedThroughRelay(frozen, relay) : frozen;
  const way = connector.definition.relay;
  if (way) await requireRelay(env, scope, "connector.relay", way);
  const uses = connectorVariables(connector.definition);
  const dataset = await freezeDataset(env, scope, {
    ...suite.dataset,
    variables: [...uses.variables, ...uses.file_columns],
  });
  assertFilled(connector, dataset, Object.keys({ ...suite.variables, ...variables }));
  return { connector, dataset };
}

function warningsOf(env: Env, { definition }: FrozenConnector): string[] {
  const { uses_input, variables, file_columns } = connectorVariables(definition);
  const isConstant = !uses_input && variables.length + file_columns.length === 0;
  return [...new Set([...connectorWarnings(env, definition), ...(isConstant ? [NO_VARIABLE] : [])])];
}

/** Cases are kept as they were written, since exports, checks and baselines all rest on their cells. */
function keyColumnWarnings({ definition }: FrozenConnector, { columns }: FrozenDataset): string[] {
  const anyKey = Object.fromEntries(columns.map(({ name }) => [name, "key-0001"]));
  const sent = usedCredentials(variableUses(definition), anyKey).filter(({ grantsAccess }) => grantsAccess);
  return [...new Set(sent.map(({ variable }) => variable))].map(
    (name) =>
      `The column ${name} is sent as a credential. Calls and answers mask it, but everyone in the project can read the dataset. Give a key that all cases share as a variable of the suite, which is encrypted.`,
  );
}

export async function freezeScoring(
  env: Env,
  scope: Scope,
  suite: SuiteDefinition,
  dataset: FrozenDataset,
  results: number,
  runId: string | null,
): Promise<Pick<Plan, "judge" | "evaluators" | "checks" | "warnings">> {
  const kinds = dataset.checks?.kinds ?? [];
  const checksPerCase = kinds.reduce((sum, { count }) => sum + count, 0) / dataset.case_count;
  const scores = Math.round(results * Math.max(1, suite.evaluators.length + checksPerCase));
  if (scores > LIMITS.scores) {
    const [wanted, limit] = [scores, LIMITS.scores].map((count) => count.toLocaleString("en"));
    throw tooLarge(
      "too_many_scores",
      `This run has ${wanted} scores, and the limit is ${limit}. Use fewer cases, repeats or evaluators.`,
    );
  }
  const judge = await freezeSuiteJudge(env, scope, suite, runId ?? "");
  if (judge?.relay) await requireRelay(env, scope, "judge.relay", judge.relay);
  const namedByCases = Object.keys(dataset.evaluator_ids);
  const options = { draftSteps: runId !== null, keeper: runId ?? "" };
  const { case_evaluators } = suite;
  const frozen = await freezeEvaluators(env, scope, suite.evaluators, judge, namedByCases, case_evaluators, options);
  const columns = dataset.columns.map(({ name }) => name);
  const read = frozen.evaluators.map((evaluator) => withPlainBraces(evaluator, columns));
  const evaluators = read.map(({ evaluator }) => evaluator);
  const warnings = [frozen, ...read].flatMap((each) => each.warnings);
  const named = await freezeChecks(env, scope, kinds, { evaluators, case_evaluators, judge, ...options });
  for (const { config } of [...evaluators, ...named.evaluators].filter(callsScorer)) {
    if (typeof config.relay === "string") await requireRelay(env, scope, "evaluators", config.relay);
  }
  return { judge, evaluators, checks: dataset.checks && named.evaluators, warnings: [...warnings, ...named.warnings] };
}

async function freezeSuiteJudge(
  env: Env,
  scope: Scope,
  { judge }: SuiteDefinition,
  owner: string,
): Promise<FrozenJudge | null> {
  if (judge === undefined) return null;
  return freezeJudge(env, scope, typeof judge === "string" ? judge : { owner, definition: judge });
}

function costOfUsers(endpointCalls: number, judgeCalls: number): string {
  const calls = `${counted(endpointCalls, "call")} to the endpoint, and ${formatCount(judgeCalls)} to the judge for playing them`;
  return `With its simulated users, this run makes up to ${calls}.`;
}

function selectionOf({ cases, tags, limit }: Selection): Selection | null {
  return cases || tags || limit ? { cases, tags, limit } : null;
}

function assertFilled({ definition }: FrozenConnector, dataset: FrozenDataset, given: string[]): void {
  const { variables, file_columns, uses_input } = connectorVariables(definition);
  const typeOf = (name: string): string | undefined => dataset.columns.find((column) => column.name === name)?.type;
  const existing = `The columns are: ${dataset.storage.columns.map((column) => column.name).join(", ")}.`;
  const lacksInput = uses_input && !typeOf("input") && !typeOf("turns") && !maySimulate(definition, dataset.columns);
  const unfilled = lacksInput ? "input" : variables.find((name) => !typeOf(name) && !given.includes(name));
  if (unfilled !== undefined) {
    const fix = lacksInput
      ? "Name the one that holds the questions under dataset.columns, as in { input: NAME }."
      : "Name one under dataset.columns, or give a value under variables.";
    const [place = "body"] = templatesOf(definition).find(([, text]) => text.includes(`{{${unfilled}}}`)) ?? [];
    const message = `It uses {{${unfilled}}}, and no column fills it. ${existing} ${fix}`;
    throw refusalAt(`connector.${place}`, "unbound_variable", message);
  }
  const withoutFiles = file_columns.find((name) => typeOf(name) !== "file");
  if (withoutFiles !== undefined) {
    const fix = typeOf(withoutFiles) ? "Give that column the type file." : existing;
    throw refusalAt(
      "connector.form.files",
      "unbound_file_column",
      `The connector sends the documents of "${withoutFiles}", which is not a file column. ${fix}`,
    );
  }
}
