import * as z from "zod";
import { pageOf } from "../common.ts";
import { REPORT_CONTENT_TYPES } from "../comparison.ts";
import { EXPERIMENT_FORMATS } from "../constants.ts";
import {
  experimentCaseQuerySchema,
  experimentCaseSchema,
  experimentListQuerySchema,
  experimentRefSchema,
  experimentRequestSchema,
  experimentSchema,
} from "../experiment.ts";
import { route } from "../route.ts";
import { runForecastSchema } from "../run.ts";

const EXPERIMENTS = "/projects/{project}/experiments";
const EXPERIMENT = `${EXPERIMENTS}/{experiment}` as const;
const read = { method: "GET", access: "viewer" } as const;
const act = { method: "POST", access: "member" } as const;

export const experimentsRoutes = {
  list: route({
    ...read,
    path: EXPERIMENTS,
    summary: "List experiments, newest first",
    query: experimentListQuerySchema,
    response: pageOf(experimentRefSchema),
  }),
  start: route({
    ...act,
    path: EXPERIMENTS,
    summary: "Run a suite on each of its variants, side by side",
    body: experimentRequestSchema,
    response: experimentSchema,
    status: 201,
  }),
  forecast: route({
    ...act,
    path: "/projects/{project}/experiment-forecasts",
    summary: "Count an experiment's calls over all variants, without starting it",
    body: experimentRequestSchema,
    response: runForecastSchema,
  }),
  get: route({
    ...read,
    path: EXPERIMENT,
    summary: "Read an experiment, with the variants that none clearly beats",
    response: experimentSchema,
  }),
  cases: route({
    ...read,
    path: `${EXPERIMENT}/cases`,
    summary: "List an experiment's cases with each variant's answer",
    query: experimentCaseQuerySchema,
    response: pageOf(experimentCaseSchema).extend({ total: z.number() }),
  }),
  report: route({
    ...read,
    path: `${EXPERIMENT}/report`,
    summary: "Download an experiment",
    query: z.object({ format: z.enum(EXPERIMENT_FORMATS).default("json") }),
    download: EXPERIMENT_FORMATS.map((format) => REPORT_CONTENT_TYPES[format]),
  }),
  cancel: route({
    ...act,
    path: `${EXPERIMENT}/cancel`,
    summary: "Cancel an experiment's runs, keeping their results",
    response: experimentSchema,
  }),
  retry: route({
    ...act,
    path: `${EXPERIMENT}/retry`,
    summary: "Continue an experiment's stopped runs, and redo what errored",
    response: experimentSchema,
  }),
  remove: route({
    method: "DELETE",
    access: "member",
    path: EXPERIMENT,
    summary: "Delete an experiment. Its runs stay",
  }),
};
