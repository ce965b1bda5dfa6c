import { createRoute } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

export const settingsRoutes = [createRoute({ getParentRoute: () => projectRoute, path: "settings" })] as const;
