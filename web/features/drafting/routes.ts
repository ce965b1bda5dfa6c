import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const draftingRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "datasets/drafts",
    component: lazyRouteComponent(() => import("./draftings-page.tsx"), "DraftingsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "datasets/drafts/$drafting",
    component: lazyRouteComponent(() => import("./drafts-page.tsx"), "DraftsPage"),
  }),
] as const;
