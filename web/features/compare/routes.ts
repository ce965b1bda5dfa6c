import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const compareRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "compare",
    component: lazyRouteComponent(() => import("./compare-page.tsx"), "ComparePage"),
  }),
] as const;
