import * as z from "zod";
import { pageOf, pageQuerySchema } from "../common.ts";
import { relayInputSchema, relayReportSchema, relaySchema } from "../relay.ts";
import { route } from "../route.ts";

const RELAYS = "/projects/{project}/relays";

export const relaysRoutes = {
  list: route({
    method: "GET",
    path: RELAYS,
    summary: "List relays, and whether each is connected",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(relaySchema),
  }),
  create: route({
    method: "POST",
    path: RELAYS,
    summary: "Name a relay that has yet to connect",
    access: "admin",
    body: relayInputSchema,
    response: relaySchema,
    status: 201,
  }),
  report: route({
    method: "PUT",
    path: RELAYS,
    summary: "Report a running relay by its name, as `plumbline relay` does each minute",
    access: "admin",
    body: relayReportSchema,
    response: relaySchema,
  }),
  get: route({
    method: "GET",
    path: `${RELAYS}/{relay}`,
    summary: "Read a relay",
    access: "viewer",
    response: relaySchema,
  }),
  remove: route({
    method: "DELETE",
    path: `${RELAYS}/{relay}`,
    summary: "Delete a relay, and stop the processes that serve it",
    access: "admin",
  }),
  connect: route({
    method: "GET",
    path: `${RELAYS}/{relay}/socket`,
    summary: "Take the project's calls over a WebSocket, as `plumbline relay` does",
    access: "admin",
    query: z.object({ instance: z.uuid() }),
    status: 101,
  }),
};
