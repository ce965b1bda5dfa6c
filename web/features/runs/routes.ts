import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";
import { prefetchRun } from "./run/prefetch-run.ts";

export const runsRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "runs",
    component: lazyRouteComponent(() => import("./list/runs-page.tsx"), "RunsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "suites",
    component: lazyRouteComponent(() => import("./list/suites-page.tsx"), "SuitesPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "runs/new",
    component: lazyRouteComponent(() => import("./new/new-run-page.tsx"), "NewRunPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "runs/$run",
    beforeLoad: ({ cause, params, search }): void => {
      if (cause === "enter") void prefetchRun(params, search);
    },
    component: lazyRouteComponent(() => import("./run/run-page.tsx"), "RunPage"),
  }),
] as const;
