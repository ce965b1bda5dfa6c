export { destroyMonitors } from "./delete-monitors.ts";
export { MonitorObject } from "./monitor-object.ts";
export { monitorsEndpoints } from "./routes.ts";
