export const projectsRoutes = {};
