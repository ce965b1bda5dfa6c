import { createRoute } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const connectorsRoutes = [createRoute({ getParentRoute: () => projectRoute, path: "connectors" })] as const;
