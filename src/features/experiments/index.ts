export { experimentsEndpoints } from "./routes.ts";
