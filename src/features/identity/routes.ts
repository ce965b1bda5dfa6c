import manifest from "../../../package.json" with { type: "json" };
import { identityRoutes as routes } from "../../core/contracts/routes/identity.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { keyEndpoints } from "./keys/routes.ts";
import { operatorEndpoints } from "./operator/routes.ts";

export const identityEndpoints: Endpoint[] = [
  implement(routes.health, async () => ({ status: "ok" as const, version: manifest.version })),
  ...keyEndpoints,
  ...operatorEndpoints,
];
