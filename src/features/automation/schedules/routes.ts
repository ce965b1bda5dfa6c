import { automationRoutes as routes } from "../../../core/contracts/routes/automation.ts";
import { database } from "../../../platform/db/database.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import { deleteRow } from "../delete-row.ts";
import { scheduleRows } from "../queries.ts";
import { createSchedule, presentSchedule, updateSchedule } from "./save-schedule.ts";

export const scheduleEndpoints: Endpoint[] = [
  implement(routes.listSchedules, ({ env, scope, query }) =>
    scheduleRows.page(database(env), scope, query, presentSchedule),
  ),
  implement(routes.createSchedule, ({ env, scope, actor, body }) => createSchedule(env, scope, actor, body)),
  implement(routes.getSchedule, async ({ env, scope, params }) =>
    presentSchedule(await scheduleRows.find(database(env), scope, params.schedule)),
  ),
  implement(routes.updateSchedule, ({ env, scope, actor, params, body }) =>
    updateSchedule(env, scope, actor, params.schedule, body),
  ),
  implement(routes.deleteSchedule, ({ env, scope, actor, params }) =>
    deleteRow(env, scope, actor, scheduleRows, params.schedule),
  ),
];
