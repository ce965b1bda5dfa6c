import { projectsRoutes as routes } from "../../core/contracts/routes/projects.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { loadPrices, savePrices } from "./prices.ts";
import { getProject, pageOfProjects } from "./read-projects.ts";
import { createProject, updateProject } from "./save-project.ts";

export const projectsEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => pageOfProjects(env, scope, query)),
  implement(routes.create, ({ env, scope, actor, body }) => createProject(env, scope, actor, body)),
  implement(routes.get, ({ env, scope }) => getProject(env, scope)),
  implement(routes.update, ({ env, scope, actor, body }) => updateProject(env, scope, actor, body)),
  implement(routes.getPrices, async ({ env, scope }) => ({ prices: await loadPrices(env, scope) })),
  implement(routes.setPrices, async ({ env, scope, actor, body }) => {
    await savePrices(env, scope, actor, body.prices);
    return body;
  }),
];
