import { LIMITS } from "../../core/limits.ts";
import { rowsOf } from "../../platform/db/project-rows.ts";
import { monitors } from "../../platform/db/schema/monitors.ts";

export type MonitorRow = Omit<typeof monitors.$inferSelect, "projectId">;

export const monitorRows = rowsOf<MonitorRow>(monitors, "monitor", LIMITS.monitors);
