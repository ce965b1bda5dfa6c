export const suitesRoutes = {};
