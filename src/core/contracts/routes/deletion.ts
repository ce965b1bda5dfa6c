import { route } from "../route.ts";

export const deletionRoutes = {
  deleteRun: route({
    method: "DELETE",
    path: "/projects/{project}/runs/{run}",
    summary: "Delete a run with its results",
    access: "member",
  }),
  deleteProject: route({
    method: "DELETE",
    path: "/projects/{project}",
    summary: "Delete a project with everything in it",
    access: "admin",
  }),
  deleteOrganization: route({
    method: "DELETE",
    path: "/organizations/{organization}",
    summary: "Delete an organization with all its projects",
    access: "owner",
  }),
};
