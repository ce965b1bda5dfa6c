import { connectorsRoutes as routes } from "../../core/contracts/routes/connectors.ts";
import { database } from "../../platform/db/database.ts";
import { toPage } from "../../platform/db/paging.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { setActive } from "./activate-connector.ts";
import { deleteConnector } from "./delete-connector.ts";
import { discover } from "./discover.ts";
import { previewMapping, readLastTests } from "./last-tests.ts";
import { mapResponse } from "./map-response.ts";
import { callPlayground } from "./playground.ts";
import { presentConnector } from "./present-connector.ts";
import { findConnector, listConnectorRows } from "./queries.ts";
import { createConnector, replaceConnector, rotateSecret } from "./save-connector.ts";
import { testSavedConnector, testUnsavedConnector } from "./test-connector.ts";

export const connectorsEndpoints: Endpoint[] = [
  implement(routes.list, async ({ env, scope, query }) =>
    toPage(await listConnectorRows(database(env), scope, query), query, (row) => presentConnector(env, row)),
  ),
  implement(routes.create, ({ env, scope, actor, body }) => createConnector(env, scope, actor, body)),
  implement(routes.testUnsaved, ({ env, scope, body }) => testUnsavedConnector(env, scope, body)),
  implement(routes.discover, ({ env, scope, body }) => discover(env, scope, body)),
  implement(routes.get, async ({ env, scope, params }) =>
    presentConnector(env, await findConnector(database(env), scope, params.connector)),
  ),
  implement(routes.replace, ({ env, scope, actor, params, body }) =>
    replaceConnector(env, scope, actor, params.connector, body),
  ),
  implement(routes.mapResponse, ({ env, scope, actor, params, body }) =>
    mapResponse(env, scope, actor, params.connector, body),
  ),
  implement(routes.rotateSecret, ({ env, scope, actor, params, body }) =>
    rotateSecret(env, scope, actor, params.connector, body),
  ),
  implement(routes.remove, ({ env, scope, actor, params }) => deleteConnector(env, scope, actor, params.connector)),
  implement(routes.test, ({ env, scope, params, body }) => testSavedConnector(env, scope, params.connector, body)),
  implement(routes.lastTests, ({ env, scope, params }) => readLastTests(env, scope, params.connector)),
  implement(routes.preview, ({ env, scope, params, body }) => previewMapping(env, scope, params.connector, body)),
  implement(routes.activate, ({ env, scope, actor, params }) => setActive(env, scope, actor, params.connector, true)),
  implement(routes.deactivate, ({ env, scope, actor, params }) =>
    setActive(env, scope, actor, params.connector, false),
  ),
  implement(routes.playground, ({ env, scope, params, body }) => callPlayground(env, scope, params.connector, body)),
];
