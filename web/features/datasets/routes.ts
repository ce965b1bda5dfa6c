import { createRoute } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const datasetsRoutes = [createRoute({ getParentRoute: () => projectRoute, path: "datasets" })] as const;
