export { upgradingProjects } from "./upgrade-project.ts";
