import type { ConnectorKind } from "../../core/contracts/connector.ts";
import { startHttpSystem } from "./http.ts";
import { startA2aSystem, startAgUiSystem, startMcpSystem, startWebSocketSystem } from "./protocols.ts";
import type { StartSystem } from "./system.ts";

/** A kind of connector needs an entry here, and so passes `connector-kinds.test.ts`. */
export const SYSTEMS: Record<ConnectorKind, StartSystem> = {
  http: startHttpSystem,
  websocket: startWebSocketSystem,
  a2a: startA2aSystem,
  mcp: startMcpSystem,
  ag_ui: startAgUiSystem,
};
