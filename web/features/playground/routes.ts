import { createRoute } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const playgroundRoutes = [createRoute({ getParentRoute: () => projectRoute, path: "playground" })] as const;
