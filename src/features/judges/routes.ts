import { judgesRoutes as routes } from "../../core/contracts/routes/judges.ts";
import { database } from "../../platform/db/database.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { clearJudgeCache } from "./cache.ts";
import { deleteJudge } from "./delete-judge.ts";
import { findJudge, listJudges, presentJudge } from "./queries.ts";
import { createJudge, updateJudge } from "./save-judge.ts";
import { testSavedJudge, testUnsavedJudge } from "./test-judge.ts";

export const judgesEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => listJudges(database(env), scope, query)),
  implement(routes.create, ({ env, scope, actor, body }) => createJudge(env, scope, actor, body)),
  implement(routes.testUnsaved, ({ env, scope, body }) => testUnsavedJudge(env, scope, body.definition, body.judge)),
  implement(routes.get, ({ env, scope, params }) => findJudge(database(env), scope, params.judge).then(presentJudge)),
  implement(routes.update, ({ env, scope, actor, params, body }) => updateJudge(env, scope, actor, params.judge, body)),
  implement(routes.delete, ({ env, scope, actor, params }) => deleteJudge(env, scope, actor, params.judge)),
  implement(routes.test, ({ env, scope, params }) => testSavedJudge(env, scope, params.judge)),
  implement(routes.clearCache, ({ env, scope }) => clearJudgeCache(env, scope)),
];
