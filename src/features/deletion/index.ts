export { deletionEndpoints } from "./routes.ts";

import { DurableObject } from "cloudflare:workers";
export class JanitorObject extends DurableObject {}
