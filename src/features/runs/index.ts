export { runsEndpoints } from "./routes.ts";

import { DurableObject } from "cloudflare:workers";
export class RunObject extends DurableObject {}
export class CallerObject extends DurableObject {}
