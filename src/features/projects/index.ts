export { loadPrices } from "./prices.ts";
export { getProject } from "./read-projects.ts";
export { projectsEndpoints } from "./routes.ts";
