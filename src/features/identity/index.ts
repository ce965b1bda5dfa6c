export { identityEndpoints } from "./routes.ts";

import { DurableObject } from "cloudflare:workers";
export class QuotaObject extends DurableObject {}
export { authorize } from "./authorize.ts";
