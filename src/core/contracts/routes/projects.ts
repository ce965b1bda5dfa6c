import { pageOf, pageQuerySchema } from "../common.ts";
import { newProjectSchema, pricesSchema, projectSchema, savedPricesSchema } from "../project.ts";
import { route } from "../route.ts";

export const projectsRoutes = {
  list: route({
    method: "GET",
    path: "/organizations/{organization}/projects",
    summary: "List projects",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(projectSchema),
  }),
  create: route({
    method: "POST",
    path: "/organizations/{organization}/projects",
    summary: "Create a project",
    access: "admin",
    body: newProjectSchema,
    response: projectSchema,
    status: 201,
  }),
  get: route({
    method: "GET",
    path: "/projects/{project}",
    summary: "Read a project",
    access: "viewer",
    response: projectSchema,
  }),
  update: route({
    method: "PATCH",
    path: "/projects/{project}",
    summary: "Rename a project, or set how long its runs are kept",
    access: "admin",
    body: newProjectSchema.partial(),
    response: projectSchema,
  }),
  getPrices: route({
    method: "GET",
    path: "/projects/{project}/prices",
    summary: "Read the prices of models",
    access: "viewer",
    response: savedPricesSchema,
  }),
  setPrices: route({
    method: "PUT",
    path: "/projects/{project}/prices",
    summary: "Replace the prices of models",
    access: "admin",
    body: pricesSchema,
    response: savedPricesSchema,
  }),
};
