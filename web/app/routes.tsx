import { createRootRoute, createRoute, Outlet } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { ConfirmHost } from "../components/overlays/confirm.tsx";
import { ToastHost } from "../components/overlays/toast.tsx";
import { TooltipProvider } from "../components/overlays/tooltip.tsx";
import { ProjectShell } from "./shell/project-shell.tsx";
import type { UrlState } from "./url-state.ts";

function Root(): ReactNode {
  return (
    <TooltipProvider delayDuration={300}>
      <Outlet />
      <ConfirmHost />
      <ToastHost />
    </TooltipProvider>
  );
}

export const rootRoute = createRootRoute({ component: Root, validateSearch: (search: UrlState): UrlState => search });

/** The parent of every page that has the sidebar. */
export const projectRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "projects/$project",
  component: ProjectShell,
});
