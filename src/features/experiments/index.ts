export { deleteExpiredExperiments } from "./queries.ts";
export { experimentsEndpoints } from "./routes.ts";
