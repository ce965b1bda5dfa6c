import type { Endpoint } from "../../platform/http/endpoint.ts";
import { scheduleEndpoints } from "./schedules/routes.ts";
import { triggerEndpoints } from "./triggers/routes.ts";
import { webhookEndpoints } from "./webhooks/routes.ts";

export const automationEndpoints: Endpoint[] = [...triggerEndpoints, ...scheduleEndpoints, ...webhookEndpoints];
