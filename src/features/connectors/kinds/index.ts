import type { ConnectorKind } from "../../../core/contracts/connector.ts";
import { a2a } from "./a2a/index.ts";
import { agUi } from "./ag-ui/index.ts";
import { http } from "./http/index.ts";
import type { Kind } from "./kind.ts";
import { mcp } from "./mcp/index.ts";
import { websocket } from "./websocket/index.ts";

export const KINDS: Record<ConnectorKind, Kind> = { http, websocket, a2a, mcp, ag_ui: agUi };
