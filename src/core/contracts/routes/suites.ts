import * as z from "zod";
import { pageOf, pageQuerySchema } from "../common.ts";
import { route } from "../route.ts";
import { suiteDefinitionSchema, suiteSchema } from "../suite.ts";

const SUITES = "/projects/{project}/suites";
const ignored = z.string().optional().describe("Ignored, so that a suite can be sent back as it was read.");
const write = { access: "member", body: suiteDefinitionSchema, response: suiteSchema } as const;

export const suitesRoutes = {
  list: route({
    method: "GET",
    path: SUITES,
    summary: "List suites",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(suiteSchema),
  }),
  create: route({ method: "POST", path: SUITES, summary: "Create a suite", ...write, status: 201 }),
  save: route({ method: "PUT", path: SUITES, summary: "Create a suite, or replace the one with its name", ...write }),
  get: route({
    method: "GET",
    path: `${SUITES}/{suite}`,
    summary: "Read a suite",
    access: "viewer",
    response: suiteSchema,
  }),
  replace: route({
    method: "PUT",
    path: `${SUITES}/{suite}`,
    summary: "Replace a suite",
    ...write,
    body: suiteDefinitionSchema.extend({ id: ignored, created_at: ignored, updated_at: ignored }),
  }),
  remove: route({
    method: "DELETE",
    path: `${SUITES}/{suite}`,
    summary: "Delete a suite; its runs stay",
    access: "member",
  }),
};
