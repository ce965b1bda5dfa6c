export { connectorVariables } from "../../core/request/uses.ts";
export type { CallOutcome, ConnectorCall, ConnectorSession, Job } from "./calling/call.ts";
export { freezeConnector } from "./freeze-connector.ts";
export { inlineConnectorDelete, prepareInlineConnector } from "./inline-connector.ts";
export { openConnector } from "./open-connector.ts";
export { connectorWarnings } from "./present-connector.ts";
export { connectorsEndpoints } from "./routes.ts";
