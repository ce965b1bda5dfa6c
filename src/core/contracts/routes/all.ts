import type { automationRoutes } from "./automation.ts";
import type { baselinesRoutes } from "./baselines.ts";
import type { comparisonsRoutes } from "./comparisons.ts";
import type { connectorsRoutes } from "./connectors.ts";
import type { datasetsRoutes } from "./datasets.ts";
import type { deletionRoutes } from "./deletion.ts";
import type { draftingRoutes } from "./drafting.ts";
import type { evaluatorsRoutes } from "./evaluators.ts";
import type { experimentsRoutes } from "./experiments.ts";
import type { apiKeyRoutes, identityRoutes, memberRoutes } from "./identity.ts";
import type { judgesRoutes } from "./judges.ts";
import type { monitorsRoutes } from "./monitors.ts";
import type { operatorRoutes } from "./operator.ts";
import type { projectsRoutes } from "./projects.ts";
import type { relaysRoutes } from "./relays.ts";
import type { runsRoutes } from "./runs.ts";
import type { suitesRoutes } from "./suites.ts";
import type { tracesRoutes } from "./traces.ts";

type Values<Group> = Group extends unknown ? Group[keyof Group] : never;

/** Types only, so that a client's bundle carries no schemas. */
export type ApiRoute = Values<
  | typeof automationRoutes
  | typeof baselinesRoutes
  | typeof comparisonsRoutes
  | typeof experimentsRoutes
  | typeof connectorsRoutes
  | typeof datasetsRoutes
  | typeof draftingRoutes
  | typeof evaluatorsRoutes
  | typeof identityRoutes
  | typeof apiKeyRoutes
  | typeof memberRoutes
  | typeof operatorRoutes
  | typeof deletionRoutes
  | typeof judgesRoutes
  | typeof projectsRoutes
  | typeof relaysRoutes
  | typeof runsRoutes
  | typeof suitesRoutes
  | typeof tracesRoutes
  | typeof monitorsRoutes
>;
