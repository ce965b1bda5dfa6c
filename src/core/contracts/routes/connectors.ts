export const connectorsRoutes = {};
