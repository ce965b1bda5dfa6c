import { createContext, useContext } from "react";
import type { Me } from "../../src/core/contracts/identity.ts";

export interface OpenProject {
  id: string;
  name: string;
  /** For the API's paths and the router's alike. */
  params: { project: string };
  /** With the signed-in person's role in it. */
  organization: Me["organizations"][number];
}

export const ProjectContext = createContext<OpenProject | null>(null);

/** The project on screen. */
export function useProject(): OpenProject {
  const project = useContext(ProjectContext);
  if (!project) throw new Error("useProject needs a route below projectRoute.");
  return project;
}

export function projectsOf({ organizations }: Me): OpenProject[] {
  return organizations.flatMap((organization) =>
    organization.projects.map(({ id, name }) => ({ id, name, params: { project: id }, organization })),
  );
}

const STORAGE_KEY = "plumbline.project";

export function rememberProject(id: string): void {
  localStorage.setItem(STORAGE_KEY, id);
}

/** The one that was open last, or else the first. */
export function usualProject(me: Me): OpenProject | undefined {
  const projects = projectsOf(me);
  return projects.find(({ id }) => id === localStorage.getItem(STORAGE_KEY)) ?? projects[0];
}
