import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "../../app/routes.tsx";

const pages = () => import("./pages.ts");
type PageName = keyof Awaited<ReturnType<typeof pages>>;

const settingsRoute = createRoute({
  getParentRoute: () => projectRoute,
  path: "settings",
  component: lazyRouteComponent(pages, "SettingsLayout"),
});

function page<const Path extends string>(path: Path, name: PageName) {
  return createRoute({ getParentRoute: () => settingsRoute, path, component: lazyRouteComponent(pages, name) });
}

export const settingsRoutes = [
  settingsRoute.addChildren([
    page("/", "ProjectPage"),
    page("judges", "JudgesPage"),
    page("prices", "PricesPage"),
    page("traces", "TraceSettingsPage"),
    page("api-keys", "ApiKeysPage"),
    page("relays", "RelaysPage"),
    page("triggers", "TriggersPage"),
    page("schedules", "SchedulesPage"),
    page("webhooks", "WebhooksPage"),
    page("webhooks/$webhook", "DeliveriesPage"),
    page("organization", "OrganizationPage"),
    page("members", "MembersPage"),
    page("usage", "UsagePage"),
    page("audit-log", "AuditLogPage"),
    page("account", "OwnAccountPage"),
  ]),
] as const;
