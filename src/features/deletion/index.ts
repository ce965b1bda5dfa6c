export { JanitorObject } from "./janitor-object.ts";
export { deletionEndpoints } from "./routes.ts";
