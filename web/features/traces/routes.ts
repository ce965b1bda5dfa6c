import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const tracesRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "traces",
    component: lazyRouteComponent(() => import("./list/traces-page.tsx"), "TracesPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "monitors",
    component: lazyRouteComponent(() => import("./monitors/monitors-page.tsx"), "MonitorsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "monitors/$monitor",
    component: lazyRouteComponent(() => import("./monitors/monitor-page.tsx"), "MonitorPage"),
  }),
] as const;
