import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const connectorsRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "connectors",
    component: lazyRouteComponent(() => import("./connectors-page.tsx"), "ConnectorsPage"),
  }),
] as const;
