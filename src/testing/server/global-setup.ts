import type { TestProject } from "vitest/node";
import { build } from "../../../bin/launcher/build.js";

/** End-to-end tests run the built product, so it must be as new as the source. */
export function setup(project: TestProject): Promise<void> {
  return build(project.name === "browser" ? ["worker", "web"] : ["worker"]);
}
