import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const playgroundRoutes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "playground",
    component: lazyRouteComponent(() => import("./playground-page.tsx"), "PlaygroundPage"),
  }),
] as const;
