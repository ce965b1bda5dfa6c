export { projectsEndpoints } from "./routes.ts";
