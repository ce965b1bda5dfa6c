export const evaluatorsRoutes = {};
