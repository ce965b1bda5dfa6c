import { join } from "node:path";

/** The checkout or the installed package. This file is two folders down both as source and when bundled. */
const ROOT = join(import.meta.dirname, "../..");

export const PACKAGE_FILES = {
  root: ROOT,
  wranglerConfig: join(ROOT, "wrangler.toml"),
  worker: join(ROOT, "dist/worker/worker.js"),
  web: join(ROOT, "dist/web"),
  migrations: join(ROOT, "migrations/d1"),
  schemas: join(ROOT, "schemas"),
  examples: join(ROOT, "examples"),
} as const;
