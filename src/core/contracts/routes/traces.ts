import * as z from "zod";
import { LIMITS } from "../../limits.ts";
import { pageOf } from "../common.ts";
import { route } from "../route.ts";
import {
  addedTracesSchema,
  savedTraceSettingsSchema,
  traceChartSchema,
  traceConditionsSchema,
  traceFilterSchema,
  traceQuerySchema,
  traceRowSchema,
  traceSchema,
  traceSettingsSchema,
  tracesToAddSchema,
} from "../trace.ts";

const TRACES = "/projects/{project}/traces";

export const tracesRoutes = {
  export: route({
    method: "POST",
    path: "/otlp/v1/traces",
    summary: "Send spans as OTLP over HTTP, to the project of the key. Replies and refusals follow OTLP",
    access: "ingest",
    upload: { contentTypes: ["application/x-protobuf", "application/json"], maxBytes: LIMITS.exportBytes },
    response: z.object({
      partialSuccess: z.object({ rejectedSpans: z.string(), errorMessage: z.string() }).optional(),
    }),
  }),
  list: route({
    method: "GET",
    path: TRACES,
    summary: "List traces, newest first",
    access: "viewer",
    query: traceQuerySchema,
    response: pageOf(traceRowSchema),
  }),
  get: route({
    method: "GET",
    path: `${TRACES}/{trace}`,
    summary: "Read a trace with its spans",
    access: "viewer",
    response: traceSchema,
  }),
  delete: route({ method: "DELETE", path: `${TRACES}/{trace}`, summary: "Delete a trace", access: "admin" }),
  deleteOfUser: route({
    method: "POST",
    path: "/projects/{project}/trace-deletions",
    summary: "Delete every trace of one user",
    access: "admin",
    body: z.strictObject({ user_id: traceConditionsSchema.shape.user_id.unwrap() }),
    response: z.object({ deleted: z.number() }),
  }),
  addToDataset: route({
    method: "POST",
    path: "/projects/{project}/datasets/{dataset}/traces",
    summary: "Add traces to a dataset as cases, by their ids or by a filter",
    access: "member",
    body: tracesToAddSchema,
    response: addedTracesSchema,
  }),
  chart: route({
    method: "GET",
    path: "/projects/{project}/trace-chart",
    summary: "Read volume, errors, latency, cost and scores over time; by default, of the last day",
    access: "viewer",
    query: traceFilterSchema,
    response: traceChartSchema,
  }),
  getSettings: route({
    method: "GET",
    path: "/projects/{project}/trace-settings",
    summary: "Read how long traces are kept and what is masked in them",
    access: "viewer",
    response: savedTraceSettingsSchema,
  }),
  setSettings: route({
    method: "PUT",
    path: "/projects/{project}/trace-settings",
    summary: "Set how long traces are kept and what is masked in them",
    access: "admin",
    body: traceSettingsSchema,
    response: savedTraceSettingsSchema,
  }),
};
