import { deletionRoutes as routes } from "../../core/contracts/routes/deletion.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { deleteOrganization, deleteProject, deleteRun } from "./delete.ts";

export const deletionEndpoints: Endpoint[] = [
  implement(routes.deleteRun, ({ env, scope, actor, params }) => deleteRun(env, scope, actor, params.run)),
  implement(routes.deleteProject, ({ env, scope, actor }) => deleteProject(env, scope, actor)),
  implement(routes.deleteOrganization, ({ env, scope }) => deleteOrganization(env, scope)),
];
