// One chunk for all of Settings, so that moving between its pages waits for no script.
export { OwnAccountPage } from "./account/own-account-page.tsx";
export { DeliveriesPage } from "./automation/deliveries-page.tsx";
export { SchedulesPage } from "./automation/schedules-page.tsx";
export { TriggersPage } from "./automation/triggers-page.tsx";
export { WebhooksPage } from "./automation/webhooks-page.tsx";
export { JudgesPage } from "./judges/judges-page.tsx";
export { SettingsLayout } from "./layout.tsx";
export { AuditLogPage } from "./organization/audit-log-page.tsx";
export { MembersPage } from "./organization/members-page.tsx";
export { OrganizationPage } from "./organization/organization-page.tsx";
export { UsagePage } from "./organization/usage-page.tsx";
export { ApiKeysPage } from "./project/api-keys-page.tsx";
export { PricesPage } from "./project/prices-page.tsx";
export { ProjectPage } from "./project/project-page.tsx";
export { RelaysPage } from "./project/relays-page.tsx";
export { TraceSettingsPage } from "./project/trace-settings-page.tsx";
