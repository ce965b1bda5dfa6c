export const automationRoutes = {};
