export const judgesRoutes = {};
