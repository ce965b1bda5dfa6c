export const comparisonsRoutes = {};
