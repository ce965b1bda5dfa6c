import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const evaluatorsRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "evaluators",
    component: lazyRouteComponent(() => import("./list/evaluators-page.tsx"), "EvaluatorsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "evaluators/new",
    component: lazyRouteComponent(() => import("./edit/editor-pages.tsx"), "NewEvaluatorPage"),
  }),
  // Users choose the ids, so one may be "new".
  createRoute({
    getParentRoute: () => projectRoute,
    path: "evaluators/saved/$evaluator",
    component: lazyRouteComponent(() => import("./edit/editor-pages.tsx"), "SavedEvaluatorPage"),
  }),
] as const;
