import { EVALUATORS_FILE_VERSION } from "../../core/contracts/evaluator.ts";
import { textStream } from "../../core/reports/text-stream.ts";
import { type Database, database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { attachment } from "../../platform/http/attachment.ts";
import type { Scope } from "../../platform/scope.ts";
import { type EvaluatorRow, evaluatorsAfter, findEvaluator } from "./queries.ts";

const JSON_TYPE = "application/json; charset=utf-8";
const PAGE_SIZE = 25;

export async function exportEvaluator(env: Env, scope: Scope, id: string): Promise<Response> {
  const { definition } = await findEvaluator(database(env), scope, id);
  return attachment(new Blob([JSON.stringify(definition, null, 2), "\n"]).stream(), `${id}.json`, JSON_TYPE);
}

export async function exportEvaluators(env: Env, scope: Scope): Promise<Response> {
  return attachment(textStream(fileOfAll(database(env), scope)), "evaluators.json", JSON_TYPE);
}

async function* fileOfAll(db: Database, scope: Scope): AsyncGenerator<string> {
  yield `{\n  "version": ${EVALUATORS_FILE_VERSION},\n  "evaluators": [`;
  let cursor: string | undefined;
  let rows: EvaluatorRow[];
  do {
    rows = await evaluatorsAfter(db, scope, { cursor, limit: PAGE_SIZE });
    for (const { id, definition } of rows) {
      yield `${cursor ? "," : ""}\n${JSON.stringify(definition, null, 2)}`.replaceAll("\n", "\n    ");
      cursor = id;
    }
  } while (rows.length > PAGE_SIZE);
  yield "\n  ]\n}\n";
}
