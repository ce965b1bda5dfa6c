import { LIMITS } from "../../limits.ts";
import { approvalForecastSchema, approvalSchema, baselineSchema } from "../baseline.ts";
import { idSchema, pageOf, pageQuerySchema } from "../common.ts";
import { route } from "../route.ts";

export const baselinesRoutes = {
  approvalForecast: route({
    method: "GET",
    path: "/projects/{project}/runs/{run}/approval-forecast",
    summary: "What approving this run would cost in extra attempts",
    access: "viewer",
    response: approvalForecastSchema,
  }),
  forecastApproval: route({
    method: "POST",
    path: "/projects/{project}/approval-forecasts",
    summary: "What an approval, of some cases too, would cost and give up",
    access: "viewer",
    body: approvalSchema,
    response: approvalForecastSchema,
  }),
  approve: route({
    method: "POST",
    path: "/projects/{project}/baselines",
    summary: "Make a run, or some of its cases, its suite's baseline. It is pending until the extra attempts are made",
    access: "admin",
    body: approvalSchema,
    response: baselineSchema,
    status: 201,
  }),
  importBaseline: route({
    method: "POST",
    path: "/projects/{project}/baselines/import",
    summary: "Read a baseline file, for runs that name it. No suite's own baseline changes",
    access: "member",
    upload: { contentTypes: ["application/octet-stream"], maxBytes: LIMITS.baselineBytes },
    response: baselineSchema,
    status: 201,
  }),
  listBaselines: route({
    method: "GET",
    path: "/projects/{project}/baselines",
    summary: "List baselines, newest first",
    access: "viewer",
    query: pageQuerySchema.extend({ suite: idSchema.optional(), status: baselineSchema.shape.status.optional() }),
    response: pageOf(baselineSchema),
  }),
  getBaseline: route({
    method: "GET",
    path: "/projects/{project}/baselines/{baseline}",
    summary: "Read a baseline",
    access: "viewer",
    response: baselineSchema,
  }),
  exportBaseline: route({
    method: "GET",
    path: "/projects/{project}/baselines/{baseline}/file",
    summary: "Download a baseline as a file that another store can import",
    access: "viewer",
    download: ["application/json"],
  }),
  retireBaseline: route({
    method: "DELETE",
    path: "/projects/{project}/baselines/{baseline}",
    summary: "Withdraw an approval. Runs that were judged against it keep their verdicts",
    access: "admin",
  }),
};
