export { AutomationObject, destroyAutomation } from "./automation-object.ts";
export { automationEndpoints } from "./routes.ts";
