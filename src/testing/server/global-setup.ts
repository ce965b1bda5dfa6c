import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { build } from "../../../bin/launcher/build.js";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder for the stores of servers that last as long as their process. */
    stores: string;
  }
}

/** End-to-end tests run the built product, so it must be as new as the source. */
export async function setup(project: TestProject): Promise<() => void> {
  await build(project.name === "browser" ? ["worker", "web"] : ["worker"]);
  const stores = mkdtempSync(join(tmpdir(), "plumbline-tests-"));
  project.provide("stores", stores);
  return () => rmSync(stores, { recursive: true, force: true, maxRetries: 5 });
}
