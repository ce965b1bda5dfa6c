import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const datasetsRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "datasets",
    component: lazyRouteComponent(() => import("./datasets-page.tsx"), "DatasetsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "datasets/$dataset",
    component: lazyRouteComponent(() => import("./dataset-page.tsx"), "DatasetPage"),
  }),
] as const;
