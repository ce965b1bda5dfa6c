export { comparisonsEndpoints } from "./routes.ts";
