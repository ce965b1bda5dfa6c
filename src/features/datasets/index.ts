export { datasetsEndpoints } from "./routes.ts";
