import { createRoute } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const evaluatorsRoutes = [createRoute({ getParentRoute: () => projectRoute, path: "evaluators" })] as const;
