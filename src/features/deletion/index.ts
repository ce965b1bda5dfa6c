export { DatasetSweeperObject } from "./dataset-sweeper-object.ts";
export { JanitorObject, janitorOf } from "./janitor-object.ts";
export { deletionEndpoints } from "./routes.ts";
