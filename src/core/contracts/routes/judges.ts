import * as z from "zod";
import { idSchema, pageOf, pageQuerySchema } from "../common.ts";
import { judgeDefinitionSchema, judgeInputSchema, judgeTestSchema, savedJudgeSchema } from "../judge.ts";
import { route } from "../route.ts";

export const judgesRoutes = {
  list: route({
    method: "GET",
    path: "/projects/{project}/judges",
    summary: "List judges",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(savedJudgeSchema),
  }),
  create: route({
    method: "POST",
    path: "/projects/{project}/judges",
    summary: "Save a judge",
    access: "admin",
    body: judgeInputSchema,
    response: savedJudgeSchema,
    status: 201,
  }),
  testUnsaved: route({
    method: "POST",
    path: "/projects/{project}/judges/test",
    summary: "Test unsaved values, with the stored key of `judge` if none is given",
    access: "admin",
    body: z.strictObject({ definition: judgeDefinitionSchema, judge: idSchema.optional() }),
    response: judgeTestSchema,
  }),
  get: route({
    method: "GET",
    path: "/projects/{project}/judges/{judge}",
    summary: "Read a judge",
    access: "viewer",
    response: savedJudgeSchema,
  }),
  update: route({
    method: "PUT",
    path: "/projects/{project}/judges/{judge}",
    summary: "Replace a judge, keeping its key if none is given",
    access: "admin",
    body: judgeInputSchema,
    response: savedJudgeSchema,
  }),
  delete: route({
    method: "DELETE",
    path: "/projects/{project}/judges/{judge}",
    summary: "Delete a judge and its key",
    access: "admin",
  }),
  test: route({
    method: "POST",
    path: "/projects/{project}/judges/{judge}/test",
    summary: "Ask a saved judge one small question",
    access: "member",
    response: judgeTestSchema,
  }),
  clearCache: route({
    method: "DELETE",
    path: "/projects/{project}/judge-cache",
    summary: "Forget the project's cached judge replies",
    access: "admin",
  }),
};
