export { signInRoutes } from "./accounts/routes.ts";
export { authorize } from "./authorize.ts";

export { QuotaObject } from "./quotas/quota-object.ts";
export { admitRequest, leaseCalls, quotasOf, recordStoredBytes, releaseCalls, spendCalls } from "./quotas/quotas.ts";
export { requireRole } from "./roles.ts";
export { identityEndpoints } from "./routes.ts";
