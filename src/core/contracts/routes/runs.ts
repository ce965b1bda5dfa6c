export const runsRoutes = {};
