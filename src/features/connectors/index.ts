export { connectorVariables } from "../../core/request/uses.ts";
export type { CallOutcome, ConnectorCall, Job } from "./calling/call.ts";
export type { SessionState, Sessions, TurnOutcome } from "./calling/sessions.ts";
export { compileConnector } from "./compile-connector.ts";
export { freezeConnector } from "./freeze-connector.ts";
export { GrantsObject } from "./grants/grants-object.ts";
export { copyInlineConnector, inlineConnectorDelete, prepareInlineConnector } from "./inline-connector.ts";
export { connectorWarnings } from "./present-connector.ts";
export { connectorsEndpoints } from "./routes.ts";
