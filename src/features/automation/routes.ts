import { automationRoutes } from "../../core/contracts/routes/automation.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { listObstacles } from "./obstacles/list-obstacles.ts";
import { scheduleEndpoints } from "./schedules/routes.ts";
import { triggerEndpoints } from "./triggers/routes.ts";
import { webhookEndpoints } from "./webhooks/routes.ts";

export const automationEndpoints: Endpoint[] = [
  implement(automationRoutes.listObstacles, async ({ env, scope }) => ({
    items: await listObstacles(env, scope),
    next_cursor: null,
  })),
  ...triggerEndpoints,
  ...scheduleEndpoints,
  ...webhookEndpoints,
];
