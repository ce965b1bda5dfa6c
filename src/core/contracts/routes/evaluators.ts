import * as z from "zod";
import { pageOf, pageQuerySchema } from "../common.ts";
import {
  catalogEntrySchema,
  evaluatorDefinitionSchema,
  evaluatorImportSchema,
  evaluatorSchema,
  evaluatorTrialRequestSchema,
  evaluatorTrialSchema,
  evaluatorVersionSchema,
} from "../evaluator.ts";
import { route } from "../route.ts";

export const evaluatorsRoutes = {
  catalog: route({
    method: "GET",
    path: "/metrics",
    summary: "List the types of evaluator, with what each needs and its settings",
    access: "authenticated",
    response: pageOf(catalogEntrySchema),
  }),
  list: route({
    method: "GET",
    path: "/projects/{project}/evaluators",
    summary: "List saved evaluators, by id",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(evaluatorSchema),
  }),
  create: route({
    method: "POST",
    path: "/projects/{project}/evaluators",
    summary: "Save an evaluator",
    access: "member",
    body: evaluatorDefinitionSchema,
    response: evaluatorSchema,
    status: 201,
  }),
  try: route({
    method: "POST",
    path: "/projects/{project}/evaluators/try",
    summary: "Score one answer with a saved or unsaved evaluator",
    access: "member",
    body: evaluatorTrialRequestSchema,
    response: evaluatorTrialSchema,
  }),
  import: route({
    method: "POST",
    path: "/projects/{project}/evaluators/import",
    summary: "Save several evaluators: all or none",
    access: "member",
    body: evaluatorImportSchema,
    response: z.object({ evaluators: z.array(evaluatorSchema) }),
  }),
  exportAll: route({
    method: "GET",
    path: "/projects/{project}/evaluators.json",
    summary: "Download every evaluator, in the form that import takes",
    access: "viewer",
    download: ["application/json"],
  }),
  get: route({
    method: "GET",
    path: "/projects/{project}/evaluators/{evaluator}",
    summary: "Read an evaluator",
    access: "viewer",
    response: evaluatorSchema,
  }),
  update: route({
    method: "PUT",
    path: "/projects/{project}/evaluators/{evaluator}",
    summary: "Save an evaluator's next version",
    access: "member",
    body: evaluatorDefinitionSchema,
    response: evaluatorSchema,
  }),
  delete: route({
    method: "DELETE",
    path: "/projects/{project}/evaluators/{evaluator}",
    summary: "Delete an evaluator. Runs keep their copy",
    access: "member",
  }),
  versions: route({
    method: "GET",
    path: "/projects/{project}/evaluators/{evaluator}/versions",
    summary: "List an evaluator's versions, newest first",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(evaluatorVersionSchema),
  }),
  export: route({
    method: "GET",
    path: "/projects/{project}/evaluators/{evaluator}/export",
    summary: "Download an evaluator as a file that a suite can name",
    access: "viewer",
    download: ["application/json"],
  }),
};
