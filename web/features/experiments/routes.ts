import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const experimentsRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "experiments",
    component: lazyRouteComponent(() => import("./experiments-page.tsx"), "ExperimentsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "experiments/new",
    component: lazyRouteComponent(() => import("./new-experiment-page.tsx"), "NewExperimentPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "experiments/$experiment",
    component: lazyRouteComponent(() => import("./experiment-page.tsx"), "ExperimentPage"),
  }),
] as const;
