export { judgesEndpoints } from "./routes.ts";
