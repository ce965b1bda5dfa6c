import { operatorRoutes as routes } from "../../../core/contracts/routes/operator.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import { openWorkspace } from "./open-workspace.ts";

export const operatorEndpoints: Endpoint[] = [
  implement(routes.openWorkspace, ({ env, actor, body }) => openWorkspace(env, actor, body)),
];
