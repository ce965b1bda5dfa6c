import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const quickEvalRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "quick-eval",
    component: lazyRouteComponent(() => import("./quick-eval-page.tsx"), "QuickEvalPage"),
  }),
] as const;
