import { pageOf, pageQuerySchema } from "../common.ts";
import { backfillSchema, monitorChangesSchema, monitorInputSchema, monitorSchema } from "../monitor.ts";
import { route } from "../route.ts";

const MONITORS = "/projects/{project}/monitors";
const MONITOR = `${MONITORS}/{monitor}` as const;

export const monitorsRoutes = {
  list: route({
    method: "GET",
    path: MONITORS,
    summary: "List monitors",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(monitorSchema),
  }),
  create: route({
    method: "POST",
    path: MONITORS,
    summary: "Create a monitor, which scores the traces that arrive from now on",
    access: "admin",
    body: monitorInputSchema,
    response: monitorSchema,
    status: 201,
  }),
  get: route({ method: "GET", path: MONITOR, summary: "Read a monitor", access: "viewer", response: monitorSchema }),
  update: route({
    method: "PATCH",
    path: MONITOR,
    summary: "Change, pause or resume a monitor",
    access: "admin",
    body: monitorChangesSchema,
    response: monitorSchema,
  }),
  delete: route({ method: "DELETE", path: MONITOR, summary: "Delete a monitor", access: "admin" }),
  backfill: route({
    method: "POST",
    path: `${MONITOR}/backfill`,
    summary: "Score the stored traces that a monitor has not scored, or could not",
    access: "admin",
    body: backfillSchema,
    response: monitorSchema,
    status: 202,
  }),
};
