export { download } from "./download-reports.ts";
export { comparisonsEndpoints } from "./routes.ts";
