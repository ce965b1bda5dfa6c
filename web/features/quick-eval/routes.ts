import { createRoute } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const quickEvalRoutes = [createRoute({ getParentRoute: () => projectRoute, path: "quick-eval" })] as const;
