export { automationEndpoints } from "./routes.ts";

import { DurableObject } from "cloudflare:workers";
export class AutomationObject extends DurableObject {
  async wake(): Promise<void> {}
}
