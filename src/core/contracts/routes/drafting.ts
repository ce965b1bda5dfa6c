import * as z from "zod";
import { LIMITS } from "../../limits.ts";
import { pageOf, pageQuerySchema } from "../common.ts";
import { savedDatasetSchema } from "../dataset.ts";
import {
  acceptanceSchema,
  draftingForecastSchema,
  draftingRequestSchema,
  draftingSchema,
  draftsSchema,
} from "../drafting.ts";
import { route } from "../route.ts";

const DRAFTINGS = "/projects/{project}/draftings";
const DRAFTING = `${DRAFTINGS}/{drafting}` as const;
const control = { method: "POST", access: "member", response: draftingSchema } as const;
const read = { method: "GET", access: "viewer" } as const;

export const draftingRoutes = {
  list: route({
    ...read,
    path: DRAFTINGS,
    summary: "List draftings, newest first",
    query: pageQuerySchema,
    response: pageOf(draftingSchema),
  }),
  start: route({
    ...control,
    path: DRAFTINGS,
    summary: "Start to draft cases from documents",
    headers: z.object({ "idempotency-key": z.string().min(1).max(255).optional() }),
    body: draftingRequestSchema,
    maxBodyBytes: LIMITS.datasetJsonBytes,
    status: 201,
  }),
  forecast: route({
    ...control,
    path: "/projects/{project}/drafting-forecasts",
    summary: "Count a drafting's cases and calls, without starting it",
    body: draftingRequestSchema.partial({ judge: true }),
    maxBodyBytes: LIMITS.datasetJsonBytes,
    response: draftingForecastSchema,
  }),
  get: route({ ...read, path: DRAFTING, summary: "Read a drafting's progress", response: draftingSchema }),
  drafts: route({ ...read, path: `${DRAFTING}/drafts`, summary: "Read the drafts so far", response: draftsSchema }),
  cancel: route({ ...control, path: `${DRAFTING}/cancel`, summary: "Stop drafting, keeping the drafts" }),
  resume: route({
    ...control,
    path: `${DRAFTING}/resume`,
    summary: "Continue a drafting that stopped, and redo the cases that errored",
  }),
  accept: route({
    ...control,
    path: `${DRAFTING}/accept`,
    summary: "Add drafts to a dataset, as one new version",
    body: acceptanceSchema,
    response: savedDatasetSchema,
    status: 201,
  }),
  delete: route({
    method: "DELETE",
    path: DRAFTING,
    summary: "Delete a drafting with its text and drafts. Accepted cases stay",
    access: "member",
  }),
};
