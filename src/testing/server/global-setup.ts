import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { ALL_TARGETS, build } from "../../../bin/launcher/build.js";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder for the stores of servers that last as long as their process. */
    stores: string;
  }
}

/** All is built first: a command would otherwise rebuild its part while other tests' servers are reading it. */
export async function setup(project: TestProject): Promise<() => void> {
  await build(ALL_TARGETS);
  const stores = mkdtempSync(join(tmpdir(), "plumbline-tests-"));
  project.provide("stores", stores);
  return () => rmSync(stores, { recursive: true, force: true, maxRetries: 5 });
}
