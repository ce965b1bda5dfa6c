import type { ConnectorKind } from "../../../core/contracts/connector.ts";
import { http } from "./http/index.ts";
import type { Kind } from "./kind.ts";

export const KINDS: Record<ConnectorKind, Kind> = { http };
