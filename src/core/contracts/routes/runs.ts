import * as z from "zod";
import { breakdownSchema } from "../breakdown.ts";
import { pageOf, pageQuerySchema } from "../common.ts";
import {
  resultDetailSchema,
  resultFilterSchema,
  resultRowQuerySchema,
  resultRowsSchema,
  resultSchema,
  reviewRequestSchema,
  scoreReviewSchema,
} from "../result.ts";
import { route } from "../route.ts";
import {
  rescoreForecastSchema,
  rescoreRequestSchema,
  runForecastSchema,
  runRequestSchema,
  runSchema,
  runStatusSchema,
} from "../run.ts";
import { verdictOutcomeSchema } from "../verdict.ts";

const RUNS = "/projects/{project}/runs";
const RUN = `${RUNS}/{run}` as const;
const REVIEW = `${RUN}/results/{result}/reviews/{evaluator}` as const;
const control = { method: "POST", access: "member", response: runSchema } as const;
const read = { method: "GET", access: "viewer" } as const;

const runListQuerySchema = pageQuerySchema.extend({
  suite: z.string().optional(),
  number: z.coerce.number<number>().int().min(1).optional(),
  status: z
    .enum([...runStatusSchema.options, "unfinished"])
    .optional()
    .describe("unfinished is all but completed."),
  outcome: verdictOutcomeSchema.optional().describe("The verdict of a completed run."),
  search: z.string().max(200).optional().describe("A part of the suite's name or of a label."),
});
export type RunListQuery = z.output<typeof runListQuerySchema>;

export const runsRoutes = {
  list: route({
    ...read,
    path: RUNS,
    summary: "List runs, newest first",
    query: runListQuerySchema,
    response: pageOf(runSchema),
  }),
  start: route({
    ...control,
    path: RUNS,
    summary: "Start a run of a suite",
    headers: z.object({ "idempotency-key": z.string().min(1).max(255).optional() }),
    body: runRequestSchema,
    status: 201,
  }),
  forecast: route({
    method: "POST",
    path: "/projects/{project}/run-forecasts",
    summary: "Count a run's calls and find what it could not score, without starting it",
    access: "member",
    body: runRequestSchema,
    response: runForecastSchema,
  }),
  get: route({
    ...read,
    path: RUN,
    summary: "Read a run",
    query: z.object({
      wait_ms: z.coerce
        .number<number>()
        .int()
        .min(0)
        .max(30_000)
        .default(0)
        .describe("Wait up to this long for the run to stop."),
    }),
    response: runSchema,
  }),
  live: route({ ...read, path: `${RUN}/live`, summary: "Follow a run over a WebSocket", status: 101 }),
  cancel: route({ ...control, path: `${RUN}/cancel`, summary: "Cancel a run, keeping its results" }),
  resume: route({ ...control, path: `${RUN}/resume`, summary: "Continue a paused, cancelled or interrupted run" }),
  retry: route({ ...control, path: `${RUN}/retry`, summary: "Redo the calls and scores that errored" }),
  rescore: route({
    ...control,
    path: `${RUN}/rescore`,
    summary: "Score a run's stored answers anew, as a new run",
    body: rescoreRequestSchema,
    status: 201,
  }),
  rescoreForecast: route({
    method: "POST",
    path: `${RUN}/rescore-forecasts`,
    summary: "Count the judge's calls in scoring a run anew, without doing it",
    access: "member",
    body: rescoreRequestSchema,
    response: rescoreForecastSchema,
  }),
  results: route({
    ...read,
    path: `${RUN}/results`,
    summary: "List finished results in dataset order",
    query: pageQuerySchema.extend(resultFilterSchema.shape),
    response: pageOf(resultSchema),
  }),
  rows: route({
    ...read,
    path: `${RUN}/rows`,
    summary: "Filter and sort previews of the results, pending ones included",
    query: resultRowQuerySchema,
    response: resultRowsSchema,
  }),
  breakdowns: route({
    ...read,
    path: `${RUN}/breakdowns`,
    summary: "Read a run's confusion matrices, and its accuracy by field",
    response: pageOf(breakdownSchema),
  }),
  result: route({
    ...read,
    path: `${RUN}/results/{result}`,
    summary: "Read a result with its case and calls",
    response: resultDetailSchema,
  }),
  readReview: route({
    ...read,
    path: REVIEW,
    summary: "Read a score's review, which is null until it has one",
    response: scoreReviewSchema,
  }),
  review: route({
    method: "PUT",
    path: REVIEW,
    summary: "Pass or fail a score",
    access: "member",
    body: reviewRequestSchema,
    response: resultDetailSchema,
  }),
  unreview: route({
    method: "DELETE",
    path: REVIEW,
    summary: "Withdraw a review",
    access: "member",
    response: resultDetailSchema,
  }),
};
